// Finds the text maps in a scene's source, down to the place of each cell.

import { scan } from "../editor/scanner.js";

/**
 * @typedef {{ character: string, from: number, to: number }} Source
 * @typedef {{ cells: Source[], end: number, quote: string }} Row
 */

/** Lists the value of each `rows` key, with the key's line. @param {string} text */
export function mapsIn(text) {
  /** @type {{ line: number, rows: Row[] }[]} */
  const maps = [];
  let [start, isList] = [0, false];
  scan(text, (token, { path, open }) => {
    if (path.at(-1) !== "rows") return;
    if (token.kind === "key") maps.push({ line: token.line, rows: [] });
    if (token.kind === "open") {
      [start, isList] = [token.from + token.text.length, open.at(-1)?.closer === "]"];
    }
    if (token.kind !== "close") return;
    const rows = rowsOf(text.slice(start, token.from), start, token.text);
    // Each string of a list is one row. A lone string's last line break ends its last row.
    if (!isList && rows.at(-1)?.cells.length === 0) rows.pop();
    maps.at(-1)?.rows.push(...rows);
  });
  return maps;
}

/**
 * @param {string} source The text between a string's quotes.
 * @param {number} start
 * @param {string} quote
 */
function rowsOf(source, start, quote) {
  // TOML drops a line break after the opening quotes, and one after a backslash.
  const basic = /^\n|\\[ \t]*\n\s*|\\(u\w{4}|U\w{8}|x\w\w|.)|[^]/gu;
  /** @type {Row[]} */
  const rows = [{ cells: [], end: start, quote }];
  for (const { 0: written, index } of source.matchAll(quote[0] === '"' ? basic : /[^]/gu)) {
    const row = rows[rows.length - 1], from = start + index, to = from + written.length;
    const character = unescaped(written);
    if (written.includes("\n") && (index === 0 || written.length > 1)) row.end = to;
    else if (character === "\n") rows.push({ cells: [], end: to, quote });
    else row.end = (row.cells.push({ character, from, to }), to);
  }
  return rows;
}

/** @param {string} written */
function unescaped(written) {
  if (written.length < 2 || written[0] !== "\\") return written;
  const code = parseInt(written.slice(2), 16);
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  return { n: "\n", t: "\t" }[written[1]] ?? written[1];
}

/**
 * Returns how a character is written in a row, or null if the row's quotes cannot hold it.
 * @param {string} character
 * @param {Row} row
 */
export function spelling(character, { quote }) {
  if (quote[0] === '"') return JSON.stringify(character).slice(1, -1);
  return character === "'" ? null : character;
}
