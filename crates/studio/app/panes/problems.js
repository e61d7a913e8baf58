// Lists errors and warnings below the editor.

import { element, make } from "../dom.js";

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} path This is empty if the message names no place.
 * @property {number} line
 */

/**
 * Reads the place from a message such as `scene.toml:12: …`.
 * @param {Problem["severity"]} severity
 * @param {string} text
 * @returns {Problem}
 */
export function problemIn(severity, text) {
  const [, path = "", line = "0", message = text] =
    text.match(/^([^:\n]+):(\d+):(?:\d+:)? (.*)/s) ?? [];
  return { severity, message, path, line: Number(line) };
}

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => void} goTo
 */
export function listProblems(problems, goTo) {
  element("problems").replaceChildren(...problems.map((problem) => {
    const { severity, message, path, line } = problem;
    const place = make(
      "button",
      { onclick: () => goTo(problem), hidden: !path },
      `${path}:${line}`,
    );
    const label = make("strong", {}, severity === "error" ? "Error" : "Warning");
    return make("li", { className: severity }, label, place, make("span", {}, message));
  }));
}
