// Defines a pad's buttons. The manifest lists their keys.

/**
 * The buttons are in bit order, and the second pad's bits follow the first's. `standard` has the
 * button's numbers on a standard game pad.
 */
export const BUTTONS = [
  { name: "up", label: "↑", standard: [12] },
  { name: "down", label: "↓", standard: [13] },
  { name: "left", label: "←", standard: [14] },
  { name: "right", label: "→", standard: [15] },
  { name: "a", label: "A", standard: [0, 3] },
  { name: "b", label: "B", standard: [1, 2] },
  { name: "start", label: "Start", standard: [9] },
  { name: "select", label: "Select", standard: [8] },
].map((button, index) => ({ ...button, index, bit: 1 << index, isDirection: index < 4 }));

/**
 * Returns the buttons of one pad that are set in `bits`.
 * @param {number} bits
 * @param {number} pad
 */
export function buttonsAmong(bits, pad) {
  return BUTTONS.filter(({ bit }) => bits & (bit << (8 * pad)));
}

/**
 * Returns the direction bits for the position of a stick or a thumb.
 * @param {number} x From -1 to 1.
 * @param {number} y
 */
export function directions(x, y) {
  // The middle is a dead zone, and each diagonal takes an eighth of the circle.
  const least = Math.max(0.3, 0.41 * Math.max(Math.abs(x), Math.abs(y)));
  return [-y, y, -x, x].reduce((bits, reach, index) => bits | (Number(reach > least) << index), 0);
}

/** @param {Iterable<number>} parts */
export function union(parts) {
  return [...parts].reduce((all, bits) => all | bits, 0);
}
