// Merges the keyboard, game pads and the touch screen into the circuit's two pads.

/** @import { Frame, Manifest } from "./types.d.ts" */
import { union } from "./buttons.js";
import { CONTROL, isChord, returnFocus } from "./dom.js";
import { GamePads } from "./gamepads.js";
import { showKeys } from "./hints.js";
import { TouchPad } from "./touch.js";

/** Game pads have a timer of their own, so that a tap is seen however seldom the page is drawn. */
const POLL_MILLISECONDS = 8;

export class Controls {
  /**
   * Maps each held key to its button's bit, so that it keeps its meaning until it is released.
   * @type {Map<string, number>}
   */
  keysDown = new Map();
  isSwapped = false;
  fromGamePads = 0;
  held = 0;

  /**
   * @param {Manifest} manifest
   * @param {(held: number) => void} onChange
   */
  constructor(manifest, onChange) {
    this.manifest = manifest;
    this.onChange = onChange;
    this.touch = new TouchPad(manifest.buttons, () => this.update());
    this.swapKeys(manifest.keySwap?.groups === null);

    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", ({ code, key }) => {
      // A Mac does not report a key that is released while Command is down.
      if (key === "Meta") this.keysDown.clear();
      this.keysDown.delete(code);
      this.update();
    });
    // No browser reports a key that is released in a menu or in another window.
    for (const type of ["blur", "contextmenu", "dragstart"]) {
      addEventListener(type, ({ defaultPrevented }) => {
        if (!defaultPrevented) this.keysDown.clear();
        this.update();
      });
    }

    const gamePads = new GamePads();
    setInterval(() => {
      this.fromGamePads = gamePads.poll();
      this.update();
    }, POLL_MILLISECONDS);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { code, target } = event,
      index = this.manifest.keys.findIndex((codes) => codes.includes(code));
    // Whoever has tabbed to a control of the page must be able to work it.
    const isOnControl = target instanceof Element && target.matches(CONTROL);
    if (index < 0 || isChord(event) || (isOnControl && ["Space", "Enter"].includes(code))) return;
    event.preventDefault();
    returnFocus();
    if (event.repeat) return;
    this.keysDown.set(code, 1 << (this.isSwapped ? index ^ 8 : index));
    this.update();
  }

  /**
   * Notices a second player joining or leaving.
   * @param {Frame} frame
   */
  note({ sprites }) {
    const { keySwap } = this.manifest;
    if (!keySwap?.groups) return;
    const hasJoined = keySwap.groups.includes(sprites[keySwap.slot]?.form.group);
    if (hasJoined !== this.isSwapped) this.swapKeys(hasJoined);
  }

  /** @param {boolean} isSwapped */
  swapKeys(isSwapped) {
    const { buttons, keys, keySwap } = this.manifest;
    this.isSwapped = isSwapped;
    // The keys of a player who is yet to join are about to change, and so are not listed.
    showKeys(keys, keySwap && !isSwapped ? buttons & 0xff : buttons, isSwapped);
  }

  update() {
    const held = union([...this.keysDown.values(), this.fromGamePads, this.touch.held]);
    if (held !== this.held) this.onChange(held);
    this.held = held;
  }
}
