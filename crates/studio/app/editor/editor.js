// Wraps CodeMirror, for a scene, for another text file, or for Verilog that can only be read.

/** @import { Extension } from "@codemirror/state" */
/** @import { Catalogue } from "../types.d.ts" */
/** @import { Problem } from "../panes/problems.js" */
import { acceptCompletion } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { verilog } from "@codemirror/legacy-modes/mode/verilog";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { colors, sceneLanguage } from "./coloring.js";
import { completer } from "./completion.js";

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  // The rest of a wrapped line is indented.
  ".cm-lineWrapping .cm-line": { paddingLeft: "calc(6px + 6ch)", textIndent: "-6ch" },
  ".cm-gutters": { backgroundColor: "transparent", color: "#7b859e", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#ffffff0d" },
  ".cm-tooltip, .cm-panels": { backgroundColor: "var(--raised)", border: "1px solid var(--edge)" },
}, { dark: true });

export const GENERATED = [StreamLanguage.define(verilog), EditorState.readOnly.of(true)];

/**
 * @param {Catalogue} catalogue
 * @param {() => Iterable<string>} paths
 */
export function sceneSupport(catalogue, paths) {
  const language = sceneLanguage(catalogue);
  const completion = language.data.of({ autocomplete: completer(catalogue, paths) });
  const tab = keymap.of([{ key: "Tab", run: acceptCompletion }]);
  return [language, completion, tab, EditorView.lineWrapping];
}

export class Editor {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * Shows a text, with nothing to undo.
   * @param {string} name
   * @param {string} text
   * @param {Extension} support
   * @param {(text: string) => void} [onChange]
   */
  open(name, text, support, onChange) {
    const extensions = [
      support,
      basicSetup,
      THEME,
      colors,
      lintGutter(),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.(this.text)),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Changes the whole text, as one step that can be undone. @param {string} insert */
  replace(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const diagnostics = problems.map(({ line, severity, message }) => {
      const { from, to, text } = this.line(line);
      return { from: to - text.trimStart().length || from, to, severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** @param {number} number */
  goTo(number) {
    const anchor = this.line(number).to;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** @param {number} number */
  line(number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
