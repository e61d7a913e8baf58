// Splits a scene into tokens, and tracks the path of keys that leads to each. It accepts any text,
// since a scene is often half written. Only the loader judges whether one is right.

import { StringStream } from "@codemirror/language";

export class Scanner {
  /** This is the path in the last table header. @type {string[]} */
  table = [];
  /** These arrays and inline tables are still open. @type {{ closer: string, path: string[] }[]} */
  open = [];
  /** These are the parts of the key so far. @type {string[]} */
  key = [];
  /** @type {"header" | "key" | "value"} */
  place = "key";
  /** Inside a string, this is the quote that will end it. */
  quote = "";

  /** Arrays add nothing to a path. */
  get path() {
    const outer = this.place === "header" ? [] : this.open.at(-1)?.path ?? this.table;
    return [...outer, ...this.key];
  }

  copy() {
    return Object.assign(new Scanner(), this, { open: [...this.open], key: [...this.key] });
  }

  /** @param {string} line */
  beginLine(line) {
    if (this.quote.length === 3) return;
    this.quote = "";
    // A bracket that was never closed should not spoil the rest of the file.
    if (/^\[\[?[a-z][\w.]*\]\]?\s*(#|$)/.test(line)) this.open = [];
    if (this.open.length === 0) [this.key, this.place] = [[], "key"];
  }

  /**
   * Reads one token, and returns its kind. That of the text inside a string is `text`.
   * @param {StringStream} stream
   */
  next(stream) {
    if (this.quote) return this.inString(stream);
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (this.place !== "value" && stream.match(/^("(\\.|[^"\\])*"|'[^']*'|[\w-]+)/)) {
      this.key.push(stream.current().replace(/^["']|["']$/g, ""));
      return this.place;
    }
    if (this.place === "value" && stream.match(/^("""|'''|"|')/)) {
      this.quote = stream.current();
      return "open";
    }
    if (stream.match(/^[\w+-][\w.+-]*/)) return "literal";
    this.punctuate(stream.next() ?? "");
    return "punctuation";
  }

  /** @param {StringStream} stream */
  inString(stream) {
    // A string of several lines may end in quotes of its own.
    const { quote } = this, isClosing = () => stream.match(quote, false);
    if (isClosing() && !(quote.length === 3 && stream.match(quote + quote[0], false))) {
      stream.match(quote);
      this.quote = "";
      return "close";
    }
    const isEscape = quote[0] === '"' && stream.match(/^\\(u\w{4}|U\w{8}|x\w\w|.)/);
    if (!isEscape && !stream.match(/^\w+/)) stream.next();
    return "text";
  }

  /** @param {string} mark */
  punctuate(mark) {
    const closer = this.open.at(-1)?.closer;
    if (this.place === "value" && "[{".includes(mark)) {
      this.open.push({ closer: mark === "[" ? "]" : "}", path: this.path });
      [this.key, this.place] = [[], mark === "[" ? "value" : "key"];
    } else if (mark === closer) {
      this.open.pop();
      [this.key, this.place] = [[], "value"];
    } else if (mark === "," && closer === "}") {
      [this.key, this.place] = [[], "key"];
    } else if (mark === "[" && !closer) {
      this.place = "header";
    } else if (mark === "]" && this.place === "header") {
      this.table = this.key;
    } else if (mark === "=") {
      this.place = "value";
    }
  }
}

/** @typedef {{ kind: string | null, text: string, from: number, line: number }} Token */

/**
 * Scans a text, and returns the scanner as it is at the end.
 * @param {string} text
 * @param {(token: Token, scanner: Scanner) => void} [visit]
 */
export function scan(text, visit) {
  const scanner = new Scanner();
  let start = 0;
  text.split("\n").forEach((line, index) => {
    scanner.beginLine(line);
    for (const stream = new StringStream(line, 4, 4); !stream.eol(); stream.start = stream.pos) {
      const kind = scanner.next(stream), from = start + stream.start;
      visit?.({ kind, text: stream.current(), from, line: index + 1 }, scanner);
    }
    start += line.length + 1;
  });
  return scanner;
}
