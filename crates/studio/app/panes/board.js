// Shows which boards a game fits, and takes it to one: as Verilog and pins, or as a bitstream.

/** @import { Backend } from "../backend.js" */
/** @import { Project } from "../projects/project.js" */
/** @import { Board, Files, Progress } from "../types.d.ts" */
import { Cancelled } from "../backend.js";
import { element, input, make, messageOf, offer } from "../dom.js";
import { fileName, pack } from "../projects/archive.js";

const FIRST_BOARD = "icebreaker";
const MOST_LOG_LINES = 400;

export class BoardPane {
  choice = /** @type {HTMLSelectElement} */ (element("board"));
  /** These are the Verilog and the pin file, if they are up to date. @type {Files | null} */
  sources = null;
  isBuilding = false;

  /**
   * @param {Board[]} boards
   * @param {Backend} builder
   * @param {() => Project} project
   */
  constructor(boards, builder, project) {
    this.boards = boards;
    this.builder = builder;
    this.choice.append(...boards.map(({ name }) => make("option", { value: name }, name)));
    this.choice.value = FIRST_BOARD;
    element("build").onclick = () => this.build(project());
    element("cancel").onclick = () => builder.cancel();
    element("get-sources").onclick = () => {
      const name = `${fileName(project().name)}-${this.board.name}`;
      if (this.sources) offer(`${name}.zip`, pack(name, this.sources));
    };
  }

  get board() {
    return this.boards[this.choice.selectedIndex];
  }

  /** @param {string[] | null} names These boards have enough memory. Null means that it is not known. */
  showRoom(names) {
    for (const option of this.choice.options) {
      const isTooSmall = names && !names.includes(option.value);
      option.textContent = isTooSmall ? `${option.value} (too small)` : option.value;
    }
    element("room").hidden = !names;
    if (!names) return;
    element("room").textContent = names.length > 0
      ? `There is enough memory on ${names.join(", ")}.`
      : "No board has enough memory. Choose one to see what to cut.";
  }

  /**
   * @param {Files | null} sources
   * @param {string} verdict
   */
  showSources(sources, verdict) {
    this.sources = sources;
    element("placement").textContent = verdict;
    element("board-about").textContent = this.board.description;
    element("building-here").hidden = !this.board.canBuild;
    element("building-elsewhere").hidden = this.board.canBuild;
    input("get-sources").disabled = !sources;
    input("build").disabled = !sources || this.isBuilding;
  }

  /** Notes that a bitstream that is made or under way no longer matches the editor. */
  outdate() {
    element("outdated").hidden = false;
  }

  /** Stops any build, and clears its results. */
  clear() {
    this.builder.cancel();
    for (const id of ["built", "build-log"]) element(id).hidden = true;
    element("build-error").textContent = "";
  }

  /** @param {Project} project */
  async build({ name, files }) {
    const { name: board, part } = this.board, seed = input("seed").valueAsNumber;
    if (!input("seed").reportValidity()) return;
    this.clear();
    element("outdated").hidden = true;
    element("log").replaceChildren();
    this.setBuilding(true);
    try {
      const built = await this.builder.ask("build", { board, part, seed }, files, showProgress);
      const folder = `${fileName(name)}-${board}`;
      element("built-for").textContent = board;
      element("report").textContent = built.body.report;
      element("load-commands").textContent = built.body.commands.join("\n");
      const binaries = [...built.files].filter(([path]) => path.endsWith(".bin"));
      element("bitstreams").replaceChildren(
        ...binaries.map(([path, bytes]) =>
          make(
            "button",
            { className: "primary", onclick: () => offer(path, bytes) },
            `Download ${path}`,
          )
        ),
        make(
          "button",
          { onclick: () => offer(`${folder}.zip`, pack(folder, built.files)) },
          "With its sources",
        ),
      );
      element("built").hidden = false;
      element("built").scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!(error instanceof Cancelled)) element("build-error").textContent = messageOf(error);
    }
    // The tools hold hundreds of megabytes.
    this.builder.stop();
    this.setBuilding(false);
  }

  /** @param {boolean} isBuilding */
  setBuilding(isBuilding) {
    const hadFocus = ["build", "cancel"].includes(document.activeElement?.id ?? "");
    this.isBuilding = isBuilding;
    element("progress").hidden = !isBuilding;
    input("build").disabled = isBuilding || !this.sources;
    showProgress({ stage: "Starting" });
    if (hadFocus) element(isBuilding ? "cancel" : "build").focus();
  }
}

/** @param {Progress} progress */
function showProgress({ stage, share, log }) {
  if (stage !== undefined) {
    element("build-stage").textContent = stage;
    if (share === undefined) element("build-share").removeAttribute("value");
    else element("build-share").setAttribute("value", String(share));
  }
  if (log !== undefined) {
    element("build-log").hidden = false;
    element("log").append(`${log}\n`);
    if (element("log").childNodes.length > MOST_LOG_LINES) element("log").firstChild?.remove();
  }
}
