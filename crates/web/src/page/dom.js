// These helpers find and make elements. A scene's strings go in as text, and never as markup.

/** Selects whatever can be clicked. */
export const CONTROL = "a, button, input, label";

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {...(string | Node)} content
 */
export function make(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** Takes the focus off any control, so that Space and Enter go to the game again. */
export function returnFocus() {
  if (document.activeElement instanceof HTMLElement && document.activeElement.matches(CONTROL)) {
    document.activeElement.blur();
  }
}

/**
 * Returns true if a modifier is held. Such key presses are left to the browser.
 * @param {KeyboardEvent} event
 */
export function isChord({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}
