// These helpers find and make elements. Strings go in as text, and never as markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(string | Node)} content
 */
export function make(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function offer(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const NOTICE_MILLISECONDS = 15_000;

/** Shows a notice for a while, in place of the last one. @param {string} text */
export function notify(text) {
  const close = () => (words.remove(), closing.remove());
  const words = make("span", {}, text);
  const closing = make("button", { onclick: close, ariaLabel: "Dismiss" }, "×");
  element("notice").replaceChildren(words, closing);
  setTimeout(close, NOTICE_MILLISECONDS);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
