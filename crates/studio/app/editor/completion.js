// Offers the keys and values that may come at the cursor, and the words of a rule.

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { Catalogue, Schema, Vocabulary } from "../types.d.ts" */
import { scan } from "./scanner.js";
import { contentAt, shapesAt } from "./schema.js";

/** The keys of these tables are names that a rule can use. */
const DECLARING = ["kind", "variables", "constants", "function", "sound"];

/**
 * @param {Catalogue} catalogue
 * @param {() => Iterable<string>} paths Lists the project's files.
 */
export function completer({ schema, vocabulary }, paths) {
  return (/** @type {CompletionContext} */ context) => {
    const text = context.state.doc.toString(), line = context.state.doc.lineAt(context.pos);
    const word = context.matchBefore(/\w*/) ?? { from: context.pos, text: "" };
    let [stringStart, isComment] = [0, false];
    const scanner = scan(text.slice(0, word.from), ({ kind, from, text }) => {
      if (kind === "open") stringStart = from + text.length;
      isComment = kind === "comment" && from >= line.from;
    });
    const before = text[word.from - 1], isAfterMark = before === "." || stringStart === word.from;
    if (isComment || !(word.text || isAfterMark || context.explicit)) return null;

    const { path, place, quote } = scanner, shapes = shapesAt(schema, path);
    const offer = (/** @type {Completion[]} */ options, from = word.from) => ({ from, options });
    if (place !== "value") return offer(keys(shapes, place === "key"));
    const choices = shapes.flatMap((
      it,
    ) => [...it.enum ?? [], ...it.type === "boolean" ? [true, false] : []]);
    if (!quote) return offer(labelled(choices.map((it) => JSON.stringify(it)), "enum"));
    switch (contentAt(schema, path)) {
      case "file":
        return offer(labelled([...paths()], "text"), stringStart);
      case "kind":
        return offer(declaredIn(text).filter(({ detail }) => detail === "kind"));
      case "code":
        return offer(
          wordsOfRules(vocabulary, declaredIn(text), path, text.slice(stringStart, word.from)),
        );
      default:
        return offer(labelled(choices.filter((it) => typeof it === "string"), "enum"), stringStart);
    }
  };
}

/**
 * @param {string[]} labels
 * @param {string} type
 */
function labelled(labels, type) {
  return [...new Set(labels)].map((label) => ({ label, type }));
}

/**
 * @param {Schema[]} shapes
 * @param {boolean} takesValue
 */
function keys(shapes, takesValue) {
  const all = new Map(shapes.flatMap(({ properties = {} }) => Object.entries(properties)));
  return [...all].map(([label, { description }]) => ({
    label,
    type: "property",
    info: description,
    apply: takesValue ? `${label} = ` : label,
  }));
}

/** Lists the names that a scene declares. A sprite's own variables are `field`s. @param {string} text */
function declaredIn(text) {
  /** @type {Map<string, Completion>} */
  const names = new Map();
  const add = (/** @type {string} */ label, /** @type {string} */ detail) =>
    names.set(`${detail} ${label}`, { label, detail, type: "variable", boost: 1 });
  scan(text, ({ kind, text }, { path }) => {
    const isKey = kind === "key" || kind === "header";
    if (isKey && path.length === 2 && DECLARING.includes(path[0])) add(path[1], path[0]);
    else if (isKey && path.at(-2) === "variables") add(path[path.length - 1], "field");
    else if (kind === "text" && path.at(-3) === "tiles" && path.at(-1) === "kind") {
      add(text, "tile");
    }
  });
  return [...names.values()];
}

/**
 * @param {Vocabulary} vocabulary
 * @param {Completion[]} declared
 * @param {string[]} path
 * @param {string} code The rule's text up to the word that is being typed.
 */
function wordsOfRules(
  { keywords, events, buttons, fields, actions, functions },
  declared,
  path,
  code,
) {
  const named = (/** @type {string[]} */ ...details) =>
    declared.filter(({ detail = "" }) => details.includes(detail));
  if (code.endsWith(".")) return [...named("field"), ...labelled(fields, "property")];
  if (/\b(play|stop) +$/.test(code)) return named("sound");
  if (/\b(press|release) +$/.test(code)) return labelled(buttons, "keyword");
  if (path.at(-1) === "when") {
    const isAfterKind = named("kind").some(({ label }) => label === code.trim());
    return [...isAfterKind ? [] : named("kind", "tile"), ...labelled(events, "keyword")];
  }
  const names = declared.filter(({ detail }) => detail !== "field");
  const calls = path.at(-1) === "do" ? [...actions, ...functions] : functions;
  return [
    ...names,
    ...calls.map(([label, detail]) => ({ label, detail, type: "function" })),
    ...labelled([...keywords, ...buttons], "keyword"),
  ];
}
