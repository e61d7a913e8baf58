// Connects the page's own controls to the mouse, the touch screen and the keyboard.

import { CONTROL, element, isChord, returnFocus } from "./dom.js";

/**
 * @param {Record<string, () => void>} actions What the button with each id does.
 * @param {(id: string) => boolean} mayRepeat Whether a key that is held may press it again now.
 */
export function connectToolbar(actions, mayRepeat) {
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  addEventListener("keydown", (event) => {
    const hasKey = (/** @type {string} */ id) =>
      event.code === `Key${element(id).getAttribute("aria-keyshortcuts")}`;
    const id = Object.keys(actions).find(hasKey);
    if (id && !element(id).hidden && !isChord(event) && (!event.repeat || mayRepeat(id))) {
      element(id).click();
    }
  });

  // A control that kept the focus would take Space and Enter from the game.
  addEventListener("click", returnFocus);
  addEventListener("mousedown", (event) => controlAt(event.target) && event.preventDefault());

  // Browsers send no click for a tap while another finger is down, so this handler makes the
  // clicks.
  addEventListener("touchend", (event) => {
    for (const { target, clientX, clientY } of event.changedTouches) {
      const control = controlAt(target), under = document.elementFromPoint(clientX, clientY);
      // A touch that cannot be cancelled has scrolled the panel, and is not a tap.
      if (!event.cancelable || !control?.contains(under)) continue;
      event.preventDefault();
      control.click();
    }
  }, { passive: false });
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  const control = target instanceof Element && target.closest(CONTROL);
  return control instanceof HTMLElement ? control : null;
}
