// Colours a scene's TOML, and the rules inside its strings.

/** @import { Catalogue } from "../types.d.ts" */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { Scanner } from "./scanner.js";
import { contentAt } from "./schema.js";

/** Maps the scanner's kinds of token to CodeMirror's tags. @type {Record<string, string>} */
const TAGS = {
  comment: "comment",
  header: "heading",
  key: "propertyName",
  literal: "number",
  open: "string",
  text: "string",
  close: "string",
  punctuation: "punctuation",
};

export const colors = syntaxHighlighting(HighlightStyle.define([
  { tag: tags.comment, color: "#8f99b2", fontStyle: "italic" },
  { tag: tags.heading, color: "#ffd84d", fontWeight: "bold" },
  { tag: [tags.propertyName, tags.labelName], color: "#8ecbff" },
  { tag: tags.number, color: "#ffb27d" },
  { tag: tags.string, color: "#9fe0a0" },
  { tag: tags.keyword, color: "#e6a1ff" },
  { tag: [tags.punctuation, tags.operator], color: "#aab3c8" },
]));

/** @param {Catalogue} catalogue */
export function sceneLanguage({ schema, vocabulary: { keywords, events, actions, functions } }) {
  const reserved = new Set([...keywords, ...events, ...actions.map(([name]) => name)]);
  const builtIn = new Set(functions.map(([name]) => name));
  const tagOfCode = (/** @type {string} */ word) => {
    if (reserved.has(word)) return "keyword";
    if (builtIn.has(word)) return "labelName";
    return /^\d/.test(word) ? "number" : /^\w/.test(word) ? "variableName" : "operator";
  };
  return StreamLanguage.define({
    startState: () => new Scanner(),
    copyState: (scanner) => scanner.copy(),
    // A bracket that closed itself would be left over when a list of several lines is typed out.
    languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: [] } },
    token(stream, scanner) {
      if (stream.sol()) scanner.beginLine(stream.string);
      const kind = scanner.next(stream);
      const isCode = kind === "text" && contentAt(schema, scanner.path) === "code";
      return isCode ? tagOfCode(stream.current()) : kind && TAGS[kind];
    },
  });
}
