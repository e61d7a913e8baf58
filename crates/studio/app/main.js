// Starts the studio, and joins its parts.
//
//   editor, painters ─► project ─► storage
//                          └─► compiling ─► worker ─► problems, stage, budgets, board

/** @import { Files } from "./types.d.ts" */
import { Backend } from "./backend.js";
import { Compiler } from "./compiling.js";
import { element, messageOf, notify } from "./dom.js";
import { download } from "./download.js";
import { BoardPane } from "./panes/board.js";
import { Stage } from "./panes/stage.js";
import { Workspace } from "./panes/workspace.js";
import { isScenePath, projectAmong } from "./projects/archive.js";
import { connectImporting } from "./projects/importing.js";
import { connectLibrary } from "./projects/library.js";
import { projectAt } from "./projects/opening.js";
import { otherTabs, Project } from "./projects/project.js";
import { rescue, takeRescued } from "./projects/rescue.js";
import { connectToolbar, showSaving } from "./toolbar.js";

async function start() {
  const compiled = await WebAssembly.compile(await download("studio.wasm"));
  const helper = new Backend(compiled);
  const { body: catalogue } = await helper.ask("catalogue", {});
  const workspace = new Workspace(catalogue, helper, new Project("", new Map()));
  const stage = new Stage(() => workspace.focus());
  const boardPane = new BoardPane(catalogue.boards, new Backend(compiled), () => workspace.project);
  const compiler = new Compiler(compiled, workspace, stage, boardPane);

  function noteChange() {
    compiler.restart();
    boardPane.outdate();
  }

  /** Puts a project in place of the open one, unless that would lose work. @param {Project} project */
  async function open(project) {
    const old = workspace.project;
    await old.saving;
    if (
      old.isAtRisk && !confirm(`“${old.name}” could not be saved. Leave it, and lose its changes?`)
    ) return;
    await workspace.open(project);
    old.onChange = old.onSave = () => {};
    project.onChange = noteChange;
    project.onSave = (isCopy) => {
      showSaving(project);
      if (project.entry) history.replaceState(null, "", `#project=${project.entry.id}`);
      if (isCopy) {
        notify(`Another tab changed this project too, so this one goes on as “${project.name}”.`);
      }
    };
    project.onSave(false);
    element("notice").replaceChildren();
    workspace.setProblems([]);
    stage.clear();
    boardPane.clear();
    for (const id of ["budgets", "rule-costs"]) element(id).replaceChildren();
    compiler.restart(0);
  }

  async function followAddress() {
    try {
      await open(await projectAt(location.hash, helper));
    } catch (error) {
      if (workspace.project.files.size === 0) await open(await projectAt("", helper));
      notify(messageOf(error));
    }
  }

  /** Opens files that hold a scene as a new project, and adds any others to this one. @param {Files} files */
  async function take(files) {
    const scenes = [];
    for (const [path, bytes] of files) {
      // Other programs have TOML files too, and every scene states its format.
      const text = /\.toml$/i.test(path) ? await workspace.textOf(bytes) : "";
      if (isScenePath(path) || /^\s*format\s*=/m.test(text)) scenes.push(path);
    }
    const found = projectAmong(files, scenes);
    if (!found) return workspace.add(files);
    const project = new Project(found.name, found.files);
    await open(project);
    if (workspace.project !== project) return;
    await project.save();
    notify(`Opened “${project.name}” as a new project. Your others are under Open.`);
  }

  otherTabs.onmessage = async ({ data: id }) => {
    const { project } = workspace;
    if (id !== project.entry?.id || !await project.catchUp() || project !== workspace.project) {
      return;
    }
    await workspace.open(project);
    showSaving(project);
    noteChange();
  };
  addEventListener("hashchange", followAddress);
  addEventListener("beforeunload", (event) => workspace.project.isAtRisk && event.preventDefault());
  addEventListener("pagehide", () => rescue(workspace.project, workspace.scene.text));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "s") workspace.project.save();
    else stage.focus();
  }, { capture: true });
  connectToolbar(workspace, new Backend(compiled));
  connectLibrary(catalogue, () => workspace.project.entry?.id);
  connectImporting(take);
  await followAddress();
  const rescued = takeRescued(workspace.project);
  if (rescued !== null) workspace.scene.replace(rescued);
  element("loading").remove();
}

start().catch((error) => {
  const hint = location.protocol === "file:" ? " The studio must be served over HTTP." : "";
  element("loading").textContent = `The studio cannot start. ${messageOf(error)}${hint}`;
});
