// Makes a text map a surface to paint. Painting edits the scene's text.

/** @import { EditorView } from "@codemirror/view" */
/** @import { Cell, Dab, Legend, Picture, Surface } from "../types.d.ts" */
/** @import { Strokes } from "./strokes.js" */
import { isolateHistory } from "@codemirror/commands";
import { make, notify } from "../dom.js";
import { mapsIn, spelling } from "./rows.js";

/** Browsers limit a canvas's size, so a large map is drawn with smaller cells. */
const LARGEST_CANVAS = 4096;

/** @implements {Surface} */
export class MapSurface {
  takesAnyColor = false;

  /**
   * @param {EditorView} view
   * @param {number} number Which of the scene's text maps this is.
   * @param {Legend} legend
   * @param {Strokes} strokes
   */
  constructor(view, number, { tileSize, symbols }, strokes) {
    this.strokes = strokes;
    this.view = view;
    this.number = number;
    this.rows = this.read();
    this.tileSize = tileSize;
    this.side = Math.max(
      1,
      Math.min(tileSize, Math.floor(LARGEST_CANVAS / Math.max(...this.size))),
    );
    this.symbols = new Map(
      symbols.map((it) => [it.character, { ...it, images: it.pictures.map(imageOf) }]),
    );
    this.values = [...new Set([" ", ...this.symbols.keys()])];
    this.firstBrush = symbols.find(({ pictures }) => pictures.length > 0)?.character ?? " ";
  }

  read() {
    return mapsIn(this.view.state.doc.toString())[this.number]?.rows ?? [];
  }

  /** @returns {Cell} */
  get size() {
    return [Math.max(1, ...this.rows.map(({ cells }) => cells.length)), this.rows.length || 1];
  }

  /** @param {string} value */
  describe(value) {
    return value === " " ? "empty" : `${value} ${this.symbols.get(value)?.kind ?? ""}`.trim();
  }

  /** @param {Cell} cell */
  at([x, y]) {
    return this.rows[y]?.cells[x]?.character ?? " ";
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    this.rows.forEach(({ cells }, y) =>
      cells.forEach(({ character }, x) => this.drawCell(context, [x, y], character))
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell} cell
   * @param {string} value
   */
  drawCell(context, cell, value) {
    const { side, tileSize } = this, [left, top] = cell.map((at) => at * side);
    const images = this.symbols.get(value)?.images ?? [];
    context.clearRect(left, top, side, side);
    context.imageSmoothingEnabled = false;
    for (const image of images) {
      const scale = side / Math.max(tileSize, image.width, image.height);
      context.drawImage(image, left, top, scale * image.width, scale * image.height);
    }
    if (images.length > 0) return;
    Object.assign(context, { font: `${side * 0.7}px monospace`, fillStyle: "#9aa3b8" });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.fillText(value, left + side / 2, top + side / 2);
  }

  /** @param {Dab[]} dabs */
  write(dabs) {
    const changes = [];
    for (const [y, row] of this.rows.entries()) {
      const inRow = dabs.filter(([cell]) => cell[1] === y);
      const written = new Map(inRow.map(([[x], value]) => [x, spelling(value, row)]));
      for (let x = 0, last = Math.max(...written.keys()); x <= last; x++) {
        const insert = written.get(x), cell = row.cells[x];
        if (insert === null) return notify("To paint that, put the map's rows in double quotes.");
        // A short row is filled out with empty cells.
        if (!cell) changes.push({ from: row.end, insert: insert ?? " " });
        else if (insert) changes.push({ from: cell.from, to: cell.to, insert });
      }
    }
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.rows = this.read();
  }
}

/** @param {Picture} picture */
function imageOf({ width, pixels }) {
  const rgba = pixels.flatMap((pixel) =>
    pixel === null
      ? [0, 0, 0, 0]
      : [...[8, 4, 0].map((shift) => 17 * (pixel >> shift & 15)), 256 - 64 * (pixel >> 12)]
  );
  const canvas = make("canvas", { width, height: pixels.length / width });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return canvas;
}
