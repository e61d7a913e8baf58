// Maps game pads to the circuit's two pads.

import { BUTTONS, directions, union } from "./buttons.js";

export class GamePads {
  /**
   * Holds the browser's index for each player's game pad, which they keep until it is unplugged.
   * @type {(number | undefined)[]}
   */
  indices = [undefined, undefined];

  /**
   * Returns the buttons that are held. Game pads must be polled, because their buttons send no
   * events. Browsers offer them only to a secure page, or one from a file.
   */
  poll() {
    const pads = [...navigator.getGamepads?.() ?? []];
    const spare = [...pads.keys()].filter((index) => pads[index] && !this.indices.includes(index));
    this.indices = this.indices.map((index) => pads[index ?? -1] ? index : spare.shift());
    return union(this.indices.map((index, player) => {
      const pad = pads[index ?? -1];
      return pad ? buttonsOf(pad) << (8 * player) : 0;
    }));
  }
}

/** @param {Gamepad} pad */
function buttonsOf({ buttons, axes: [x = 0, y = 0] }) {
  const pressed = BUTTONS.filter(({ standard }) =>
    standard.some((number) => buttons[number]?.pressed)
  );
  return union([directions(x, y), ...pressed.map(({ bit }) => bit)]);
}
