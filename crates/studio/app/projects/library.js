// Fills the dialog that lists the user's projects and the built-in games.

/** @import { Catalogue, Entry } from "../types.d.ts" */
import { dialog, element, make, messageOf } from "../dom.js";
import * as storage from "./storage.js";

/**
 * @param {Catalogue} catalogue
 * @param {() => string | undefined} openId Returns the id of the project that is open.
 */
export function connectLibrary({ scenes }, openId) {
  /**
   * @param {string} href
   * @param {string} name
   * @param {string} detail
   */
  const card = (href, name, detail) =>
    make(
      "a",
      { href, onclick: () => dialog("library").close() },
      make("strong", {}, name),
      make("span", {}, detail),
    );

  const own = (/** @type {Entry} */ { id, name, savedAt }) => {
    const remove = async () => {
      if (!confirm(`Delete “${name}” from this browser? This cannot be undone.`)) return;
      await storage.remove(id);
      await listOwn();
    };
    const ariaLabel = `Delete ${name}`, hidden = id === openId();
    const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const button = make("button", { onclick: remove, ariaLabel, hidden }, "Delete");
    return make("li", {}, card(`#project=${id}`, name, when), button);
  };

  async function listOwn() {
    try {
      element("own-projects").replaceChildren(...(await storage.list()).map(own));
    } catch (error) {
      element("own-projects").textContent = `This browser's store cannot be read: ${
        messageOf(error)
      }`;
    }
  }

  element("built-in-games").replaceChildren(
    make("li", {}, card("#game=", "New game", "A small one, with comments that explain it.")),
    ...scenes.map(({ name, aim }) => make("li", {}, card(`#game=${name}`, name, aim ?? ""))),
  );
  element("open").onclick = async () => {
    await listOwn();
    dialog("library").showModal();
  };
}
