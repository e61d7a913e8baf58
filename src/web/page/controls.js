// The keyboard, game pads and the touch screen, as the circuit's two pads.

import { BUTTONS, buttonsAmong, directions, union } from "./buttons.js";
import { element, make } from "./dom.js";
import { TouchPad } from "./touch.js";

/** The bit that each key stands for. */
const KEY_BITS = new Map(
  BUTTONS.flatMap(({ keys, bit }) =>
    keys.flatMap((codes, pad) =>
      codes.map((code) => /** @type {const} */ ([code, bit << (8 * pad)]))
    )
  ),
);

export class Controls {
  /** @type {Map<string, number>} */
  keysDown = new Map();
  fromGamePads = 0;
  held = 0;

  /**
   * @param {number} used The buttons that the scene waits for.
   * @param {(held: number) => void} onChange
   */
  constructor(used, onChange) {
    this.onChange = onChange;
    this.touch = new TouchPad(used, () => this.update());
    element("keys").append(...keyHints(used, 0), ...keyHints(used, 1));
    addEventListener("keydown", (event) => {
      const bit = KEY_BITS.get(event.code);
      // Whoever has tabbed to a control of the page must be able to work it.
      const isForPage = event.target !== document.body && ["Space", "Enter"].includes(event.code);
      if (!bit || isForPage || isChord(event)) return;
      event.preventDefault();
      this.keysDown.set(event.code, bit);
      this.update();
    });
    addEventListener("keyup", ({ code }) => {
      this.keysDown.delete(code);
      this.update();
    });
    // A key that is let go in another window is never heard of.
    addEventListener("blur", () => {
      this.keysDown.clear();
      this.update();
    });
  }

  /** They send no events. Browsers offer them only to a secure page, or one from a file. */
  pollGamePads() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null).slice(0, 2);
    this.fromGamePads = union(pads.map((pad, place) => buttonsOf(pad) << (8 * place)));
    this.update();
  }

  update() {
    const held = union([...this.keysDown.values(), this.fromGamePads, this.touch.held]);
    if (held !== this.held) this.onChange(held);
    this.held = held;
  }
}

/**
 * Such keys belong to the browser.
 * @param {KeyboardEvent} event
 */
export function isChord({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/** @param {Gamepad} pad */
function buttonsOf({ buttons, axes: [x = 0, y = 0] }) {
  const pressed = BUTTONS.filter(({ standard }) =>
    standard.some((number) => buttons[number]?.pressed)
  );
  return union([directions(x, y), ...pressed.map(({ bit }) => bit)]);
}

/**
 * @param {number} used
 * @param {number} pad
 */
function keyHints(used, pad) {
  const buttons = buttonsAmong(used, pad);
  const caps = (/** @type {(typeof BUTTONS)[0]} */ { keys, label }) =>
    keys[pad].map((code) =>
      make("kbd", code.startsWith("Arrow") ? label : code.replace(/^(Key|Digit)/, ""))
    );
  const whose = pad === 0 ? "" : "Player 2: ";
  const arrows = buttons.filter((button) => button.isDirection).flatMap(caps);
  const others = buttons.filter((button) => !button.isDirection);
  return [
    ...(arrows.length > 0 ? [make("li", `${whose}Move`, ...arrows)] : []),
    ...others.map((button) => make("li", `${whose}${button.label} button`, ...caps(button))),
  ];
}
