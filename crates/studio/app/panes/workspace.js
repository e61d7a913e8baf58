// Lists the project's files, its text maps and its Verilog, and opens one in an editor or painter.

/** @import { Backend } from "../backend.js" */
/** @import { Project } from "../projects/project.js" */
/** @import { Bytes, Catalogue, Cell, Files, Legend } from "../types.d.ts" */
/** @import { Problem } from "./problems.js" */
import { element, make, messageOf, notify, offer } from "../dom.js";
import { Editor, GENERATED, sceneSupport } from "../editor/editor.js";
import { ImageSurface } from "../painters/image.js";
import { MapSurface } from "../painters/map.js";
import { Painter } from "../painters/painter.js";
import { mapsIn } from "../painters/rows.js";
import { Strokes } from "../painters/strokes.js";
import { SCENE } from "../projects/project.js";
import { listProblems } from "./problems.js";

const VIEWS = ["scene-editor", "other-editor", "painter", "preview"];
/** A message counts files if there are more than this to name. */
const MOST_NAMED = 4;

/** @typedef {"file" | "map" | "generated"} Section */

export class Workspace {
  /** The scene has an editor to itself, so that its undo outlasts a look at another file. */
  scene = new Editor(element("scene-editor"));
  other = new Editor(element("other-editor"));
  /** @type {{ section: Section, name: string }} */
  shown = { section: "file", name: SCENE };
  /** @type {Map<string, { number: number, legend: Legend }>} */
  maps = new Map();
  /** Each map's undo is kept under its number. @type {Strokes[]} */
  mapStrokes = [];
  /** @type {Files} */
  generated = new Map();
  /** An image keeps its undo for as long as its file is the one that was painted. */
  images = /** @type {WeakMap<Bytes, ImageSurface>} */ (new WeakMap());
  /** @type {Problem[]} */
  problems = [];

  /**
   * @param {Catalogue} catalogue
   * @param {Backend} helper
   * @param {Project} project
   */
  constructor(catalogue, helper, project) {
    this.helper = helper;
    this.project = project;
    this.support = sceneSupport(catalogue, () => this.project.files.keys());
  }

  /** Opens a project, or shows it again once another tab has changed it. @param {Project} project */
  async open(project) {
    const text = await this.textOf(project.files.get(SCENE) ?? new Uint8Array());
    if (project !== this.project) {
      [this.maps, this.mapStrokes, this.generated] = [new Map(), [], new Map()];
      this.shown = { section: "file", name: SCENE };
    }
    this.project = project;
    this.scene.open(SCENE, text, this.support, (text) => project.write(SCENE, encode(text)));
    await this.show(this.shown.section, this.shown.name);
  }

  /** @param {Bytes} bytes */
  async textOf(bytes) {
    return (await this.helper.ask("decodeText", {}, new Map([["text", bytes]]))).body.text;
  }

  /**
   * @param {Legend[]} legends
   * @param {string} text The scene's text when the legends were found.
   */
  setMaps(legends, text) {
    const lines = mapsIn(text).map(({ line }) => line);
    const maps = legends.map((legend) => ({ legend, number: lines.indexOf(legend.line) }));
    const found = maps.filter(({ number }) => number >= 0).sort((a, b) => a.number - b.number);
    this.maps = new Map(found.map((map) => [`Map ${map.number + 1}`, map]));
    this.list();
  }

  /** @param {Files} files */
  setGenerated(files) {
    this.generated = new Map([...files].filter(([name]) => !name.endsWith(".bin")).reverse());
    if (this.shown.section === "generated") this.show("generated", this.shown.name);
    else this.list();
  }

  /** @param {Problem[]} problems */
  setProblems(problems) {
    this.problems = problems;
    this.scene.mark(problems.filter(({ path }) => path === SCENE));
    this.other.mark(problems.filter(({ path }) => path !== SCENE && path === this.shown.name));
    listProblems(problems, async ({ path, line }) => {
      await this.show("file", path);
      (path === SCENE ? this.scene : this.other).goTo(line);
    });
  }

  list() {
    const paths = [SCENE, ...[...this.project.files.keys()].filter((it) => it !== SCENE).sort()];
    const names = {
      file: paths,
      map: [...this.maps.keys()],
      generated: [...this.generated.keys()],
    };
    for (const section of /** @type {Section[]} */ (Object.keys(names))) {
      const list = element(`${section}-list`), old = [...list.querySelectorAll("button")];
      // Buttons are kept, so that one that has the focus keeps it.
      const buttons = names[section].map((name) =>
        old.find((it) => it.title === name) ??
          make("button", { title: name, onclick: () => this.show(section, name) }, name)
      );
      if (buttons.length !== old.length || buttons.some((it, at) => it !== old[at])) {
        list.replaceChildren(...buttons);
      }
      for (const button of buttons) {
        button.ariaCurrent = String(
          section === this.shown.section && button.title === this.shown.name,
        );
      }
    }
  }

  /**
   * @param {Section} section
   * @param {string} name
   * @returns {Promise<void>}
   */
  async show(section, name) {
    const map = section === "map" ? this.maps.get(name) : undefined;
    const bytes = (section === "file" ? this.project.files : this.generated).get(name);
    if (!map && !bytes && name !== SCENE) return this.show("file", SCENE);
    const shown = this.shown = { section, name };
    this.list();
    element("view-name").textContent = name;
    element("get-file").hidden = !bytes;
    element("get-file").onclick = () => {
      const now = section === "file" ? this.project.files.get(name) : bytes;
      if (now) offer(name.split("/").at(-1) ?? name, now);
    };
    element("remove-file").hidden = section !== "file" || name === SCENE;
    element("remove-file").onclick = () => this.remove(name);

    if (map) {
      reveal("painter");
      const strokes = this.mapStrokes[map.number] ??= new Strokes();
      new Painter(new MapSurface(this.scene.view, map.number, map.legend, strokes));
    } else if (!bytes || name === SCENE) {
      reveal("scene-editor");
    } else if (section === "generated") {
      this.other.open(name, new TextDecoder().decode(bytes), GENERATED);
      reveal("other-editor");
    } else {
      const display = await this.prepare(name, bytes).catch((error) => () =>
        preview(name, bytes, error)
      );
      if (shown === this.shown) display();
    }
  }

  /**
   * Decodes a file, and returns a function that displays it.
   * @param {string} path
   * @param {Bytes} bytes
   */
  async prepare(path, bytes) {
    const { project } = this;
    if (!/\.png$/i.test(path)) {
      const text = await this.textOf(bytes);
      return () => {
        this.other.open(path, text, [], (text) => project.write(path, encode(text)));
        this.setProblems(this.problems);
        reveal("other-editor");
      };
    }
    const { body, files } = await this.helper.ask("decodePng", {}, new Map([["png", bytes]]));
    const [rgba] = files.values();
    const surface = this.images.get(bytes) ?? new ImageSurface(body.size, rgba, async () => {
      this.images.set(await this.writeImage(project, path, body.size, rgba), surface);
    });
    return () => (reveal("painter"), new Painter(surface));
  }

  /**
   * @param {Project} project
   * @param {string} path
   * @param {Cell} size
   * @param {Bytes} rgba
   */
  async writeImage(project, path, size, rgba) {
    const { files } = await this.helper.ask("encodePng", { size }, new Map([["rgba", rgba]]));
    const [png] = files.values();
    project.write(path, png);
    return png;
  }

  /**
   * Returns the project's file that has this path, or this name in any folder if there is only one.
   * Case is ignored, since Windows and macOS could not keep both files.
   * @param {string} path
   */
  namesakeOf(path) {
    const own = [...this.project.files.keys()], wanted = path.toLowerCase();
    const inFolders = own.filter((it) => it.toLowerCase().endsWith(`/${wanted}`));
    return own.find((it) => it.toLowerCase() === wanted) ??
      (inFolders.length === 1 ? inFolders[0] : undefined);
  }

  /** Adds files, and asks before it replaces any. @param {Files} files */
  async add(files) {
    const paths = [...files.keys()].map((path) => this.namesakeOf(path) ?? path);
    const replaced = paths.filter((path) => this.project.files.has(path));
    const listed = (/** @type {string[]} */ all) =>
      all.length > MOST_NAMED ? `${all.length} files` : all.join(", ");
    if (replaced.length > 0 && !confirm(`Replace ${listed(replaced)}? This cannot be undone.`)) {
      return;
    }
    [...files.values()].forEach((bytes, at) => this.project.write(paths[at], bytes));
    notify(`Added ${listed(paths)}.`);
    await this.show(this.shown.section, this.shown.name);
  }

  /** @param {string} path */
  remove(path) {
    if (!confirm(`Remove ${path}? This cannot be undone.`)) return;
    this.project.write(path, undefined);
    this.show("file", SCENE);
  }

  focus() {
    const view = element(VIEWS.find((id) => !element(id).hidden) ?? "");
    /** @type {HTMLElement | null} */ (view.querySelector(".cm-content, #paint-canvas"))?.focus();
  }
}

const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @param {string} view */
function reveal(view) {
  for (const id of VIEWS) element(id).hidden = id !== view;
  const media = /** @type {HTMLImageElement | null} */ (element("preview").querySelector("[src]"));
  if (media) URL.revokeObjectURL(media.src);
  element("preview").replaceChildren();
}

/**
 * Shows a file that cannot be edited here.
 * @param {string} path
 * @param {Bytes} bytes
 * @param {unknown} reason
 */
function preview(path, bytes, reason) {
  reveal("preview");
  const source = () => URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  if (/\.wav$/i.test(path)) {
    element("preview").append(make("audio", { src: source(), controls: true }));
  }
  if (/\.(png|gif|bmp|jpe?g)$/i.test(path)) {
    element("preview").append(make("img", { src: source(), alt: path }));
  }
  const why = /\.png$/i.test(path)
    ? messageOf(reason)
    : "to change it, drop a new file of this name here";
  element("preview").append(make("p", {}, `${bytes.length.toLocaleString()} bytes: ${why}.`));
}
