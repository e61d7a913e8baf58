// Lists the keys that a game uses.

import { buttonsAmong } from "./buttons.js";
import { element, make } from "./dom.js";

/**
 * @param {string[][]} keys
 * @param {number} used The buttons to list.
 * @param {boolean} isSwapped Whether each pad has the other's keys.
 */
export function showKeys(keys, used, isSwapped) {
  const sets = [keys.slice(0, 8), keys.slice(8)];
  if (isSwapped) sets.reverse();
  const first = hintsFor(buttonsAmong(used, 0), sets[0], isSwapped ? "Player 1: " : "");
  const second = hintsFor(buttonsAmong(used, 1), sets[1], "Player 2: ");
  element("keys").replaceChildren(...first, ...second);
}

/**
 * @param {ReturnType<typeof buttonsAmong>} buttons
 * @param {string[][]} set The keys for each of a pad's buttons.
 * @param {string} whose
 */
function hintsFor(buttons, set, whose) {
  const caps = (/** @type {(typeof buttons)[0]} */ { index, label }) =>
    set[index].map((code) =>
      make("kbd", code.startsWith("Arrow") ? label : code.replace(/^(Key|Digit)/, ""))
    );
  const hint = (/** @type {string} */ text, /** @type {Node[]} */ keys) =>
    make("li", whose + text, make("span", ...keys));
  const arrows = buttons.filter((button) => button.isDirection).flatMap(caps);
  const others = buttons.filter((button) => !button.isDirection);
  return [
    ...(arrows.length > 0 ? [hint("Move", arrows)] : []),
    ...others.map((button) => hint(`${button.label} button`, caps(button))),
  ];
}
