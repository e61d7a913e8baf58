// Draws the first pad on a touch screen, with only the buttons that the scene uses.

import { buttonsAmong, directions, union } from "./buttons.js";
import { element, make } from "./dom.js";

export class TouchPad {
  /**
   * Maps each finger to the buttons that it holds.
   * @type {Map<number, number>}
   */
  fingers = new Map();

  /**
   * @param {number} used
   * @param {() => void} onChange
   */
  constructor(used, onChange) {
    this.onChange = onChange;
    this.buttons = buttonsAmong(used, 0).map((button) => {
      const face = make("div", button.label);
      face.dataset.button = button.name;
      element(button.isDirection ? "cross" : "actions").append(face);
      return { ...button, face };
    });
    this.follow(element("cross"), (x, y) => {
      const { left, top, width, height } = element("cross").getBoundingClientRect();
      // Mask the directions that are not drawn, since one could be an alias for another button.
      return used & directions(2 * (x - left) / width - 1, 2 * (y - top) / height - 1);
    });
    this.follow(element("actions"), (x, y) => {
      const under = document.elementFromPoint(x, y);
      return this.buttons.find(({ face }) => face === under)?.bit ?? 0;
    });

    document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
    // Showing the pad moves the toolbar, so it waits until the toolbar has handled the same tap.
    addEventListener("touchend", () => setTimeout(() => document.body.classList.add("touched")));
    addEventListener("keydown", () => {
      document.body.classList.remove("touched");
      this.fingers.clear();
      this.changed();
    });
  }

  get held() {
    return union(this.fingers.values());
  }

  /**
   * Tracks the fingers in `area`. A finger can slide from one button to another.
   * @param {HTMLElement} area
   * @param {(x: number, y: number) => number} buttonsAt
   */
  follow(area, buttonsAt) {
    const press = (/** @type {PointerEvent} */ { pointerId, clientX, clientY }) => {
      this.fingers.set(pointerId, buttonsAt(clientX, clientY));
      this.changed();
    };
    area.onpointerdown = (event) => {
      area.setPointerCapture(event.pointerId);
      press(event);
    };
    area.onpointermove = (event) => this.fingers.has(event.pointerId) && press(event);
    area.onpointerup = area.onpointercancel = ({ pointerId }) => {
      this.fingers.delete(pointerId);
      this.changed();
    };
    area.oncontextmenu = (event) => event.preventDefault();
  }

  changed() {
    for (const { face, bit } of this.buttons) {
      face.classList.toggle("held", (this.held & bit) !== 0);
    }
    this.onChange();
  }
}
