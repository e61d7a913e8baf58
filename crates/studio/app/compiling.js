// Checks and compiles the project after each change, and hands the results to the panes.

/** @import { BoardPane } from "./panes/board.js" */
/** @import { Stage } from "./panes/stage.js" */
/** @import { Workspace } from "./panes/workspace.js" */
import { Backend, Cancelled } from "./backend.js";
import { element, messageOf } from "./dom.js";
import { problemIn } from "./panes/problems.js";

/** Compiling starts once the typing has paused for this long. */
const PAUSE_MILLISECONDS = 250;

export class Compiler {
  timer = 0;
  /** This says that the project, as it now is, has been checked and found to have no error. */
  isSound = false;

  /**
   * @param {WebAssembly.Module} compiled
   * @param {Workspace} workspace
   * @param {Stage} stage
   * @param {BoardPane} boardPane
   */
  constructor(compiled, workspace, stage, boardPane) {
    this.backend = new Backend(compiled);
    this.workspace = workspace;
    this.stage = stage;
    this.boardPane = boardPane;
    boardPane.choice.onchange = () =>
      this.isSound && this.export().catch((error) => this.fail(error));
  }

  /** Abandons the work on the old text, and starts again. */
  restart(delay = PAUSE_MILLISECONDS) {
    clearTimeout(this.timer);
    this.backend.cancel();
    this.isSound = false;
    this.stage.abandonNext();
    this.stage.say("busy", "Compiling…");
    this.boardPane.showSources(null, "");
    this.boardPane.showRoom(null);
    element("figures").classList.add("stale");
    this.timer = setTimeout(() => this.compile().catch((error) => this.fail(error)), delay);
  }

  /** Does the most urgent work first. A change cancels whichever request is under way. */
  async compile() {
    const { backend, workspace } = this, { files } = workspace.project;
    const { body: { warnings, rules, legends } } = await backend.ask("check", {}, files);
    workspace.setProblems(warnings.map((text) => problemIn("warning", text)));
    workspace.setMaps(legends, workspace.scene.text);
    const played = await backend.ask(
      "play",
      {},
      files,
      ({ page }) => page && this.stage.play(page),
    );
    this.stage.quicken(played.body.module);

    element("budgets").textContent = (await backend.ask("budgets", {}, files)).body.budgets;
    element("rule-costs").textContent = rules ?? "This scene has no rules.";
    element("figures").classList.remove("stale");
    this.isSound = true;
    await this.export();
  }

  /** Exports for the chosen board, and then tries the others, which is slowest. */
  async export() {
    const { backend, boardPane, workspace } = this, board = boardPane.board.name;
    backend.cancel();
    boardPane.showSources(null, "Exporting…");
    try {
      const { body, files } = await backend.ask("export", { board }, workspace.project.files);
      const warnings = body.warnings.map((text) => `warning:  ${text}`);
      boardPane.showSources(files, [body.placement, ...warnings].join("\n"));
      workspace.setGenerated(files);
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      boardPane.showSources(null, messageOf(error));
      workspace.setGenerated(new Map());
    }
    boardPane.showRoom((await backend.ask("fit", {}, workspace.project.files)).body.boards);
  }

  /** @param {unknown} error */
  fail(error) {
    if (error instanceof Cancelled) return;
    this.workspace.setProblems([problemIn("error", messageOf(error))]);
    const isPlaying = this.stage.frames().length > 0;
    this.stage.say("stuck", isPlaying ? "Error: the last good version is playing" : "Error");
  }
}
