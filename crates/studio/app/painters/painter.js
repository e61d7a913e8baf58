// Lets the user paint a surface with a pointer or the keyboard.

/** @import { Cell, Surface } from "../types.d.ts" */
import { element, input, make } from "../dom.js";

/** @type {Record<string, Cell | undefined>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A cell is from one to this many CSS pixels wide. Grid lines show from the second size up. */
const LARGEST_CELL = 64, LEAST_RULED_CELL = 8;

/** There is one set of controls, which the newest painter takes over. */
export class Painter {
  canvas = /** @type {HTMLCanvasElement} */ (element("paint-canvas"));
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** @type {Cell} */
  cursor = [0, 0];
  /** These cells have been painted since the pointer went down. @type {Cell[] | null} */
  stroke = null;
  zoom = 1;
  brush = "";

  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
    const { canvas } = this, [columns, rows] = surface.size, room = element("paint-room");
    this.redraw();
    this.setZoom(
      Math.max(4, Math.min((room.clientWidth - 40) / columns, (room.clientHeight - 40) / rows)),
    );
    element("palette").replaceChildren(...surface.values.map((value) => this.swatch(value)));
    this.choose(surface.firstBrush);
    this.moveTo([0, 0]);

    element("any-color").hidden = !surface.takesAnyColor;
    input("color").onchange = () => this.choose(`${input("color").value}ff`);
    element("undo").onclick = () => (surface.strokes.undo(surface), this.redraw());
    element("redo").onclick = () => (surface.strokes.redo(surface), this.redraw());
    element("zoom-in").onclick = () => this.setZoom(this.zoom * 1.5 + 1);
    element("zoom-out").onclick = () => this.setZoom(this.zoom / 1.5);
    element("painter").onkeydown = (event) => this.press(event);
    // A second finger means that the user is scrolling or zooming.
    canvas.onpointercancel = () => (this.stroke = null, this.redraw());
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary) return canvas.onpointercancel?.(event);
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.moveTo(this.cellAt(event));
      this.begin();
    };
    canvas.onpointermove = (event) => this.moveTo(this.cellAt(event));
    canvas.onpointerup = () => this.end();
  }

  redraw() {
    const { size, side } = this.surface;
    [this.canvas.width, this.canvas.height] = size.map((cells) => cells * side);
    this.surface.draw(this.context);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = Math.max(1, Math.min(Math.floor(zoom), LARGEST_CELL));
    const sheet = element("paint-sheet"), [columns, rows] = this.surface.size;
    sheet.style.setProperty("--cell", `${this.zoom}px`);
    sheet.classList.toggle("ruled", this.zoom >= LEAST_RULED_CELL);
    Object.assign(sheet.style, {
      width: `${columns * this.zoom}px`,
      height: `${rows * this.zoom}px`,
    });
  }

  /** @param {string} value */
  swatch(value) {
    const { side } = this.surface, title = this.surface.describe(value);
    const picture = make("canvas", { width: side, height: side });
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    this.surface.drawCell(context, [0, 0], value);
    const onclick = () => this.choose(value);
    return make("button", { value, title, ariaLabel: title, onclick }, picture);
  }

  /** @param {string} value */
  choose(value) {
    this.brush = value;
    const swatches = () => [...element("palette").querySelectorAll("button")];
    if (!swatches().some((it) => it.value === value)) element("palette").append(this.swatch(value));
    for (const swatch of swatches()) swatch.ariaPressed = String(swatch.value === value);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Cell}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [Math.floor((clientX - left) / this.zoom), Math.floor((clientY - top) / this.zoom)];
  }

  /** Moves the cursor. During a stroke, it paints every cell on the way. @param {Cell} target */
  moveTo(target) {
    const [x, y] = target.map((at, axis) => Math.max(0, Math.min(at, this.surface.size[axis] - 1)));
    const [fromX, fromY] = this.cursor, steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    const isDrawing = this.stroke && input("tool-pencil").checked;
    for (let step = 1; isDrawing && step <= steps; step++) {
      const share = step / steps;
      this.dab([Math.round(fromX + (x - fromX) * share), Math.round(fromY + (y - fromY) * share)]);
    }
    this.cursor = [x, y];
    element("paint-cursor").style.translate = `${100 * x}% ${100 * y}%`;
    const value = this.surface.describe(this.surface.at(this.cursor));
    element("paint-place").textContent = `${x}, ${y}: ${value}`;
  }

  /** @param {Cell} cell */
  dab(cell) {
    this.stroke?.push(cell);
    this.surface.drawCell(this.context, cell, this.brush);
  }

  /** Uses the chosen tool at the cursor. */
  begin() {
    if (input("tool-pick").checked) {
      this.choose(this.surface.at(this.cursor));
      input("tool-pencil").checked = true;
    } else if (input("tool-fill").checked) {
      this.stroke = region(this.surface, this.cursor);
    } else if (input("tool-pencil").checked) {
      this.stroke = [];
      this.dab(this.cursor);
    }
  }

  end() {
    const { surface, brush } = this;
    const cells = this.stroke?.filter((cell) => surface.at(cell) !== brush) ?? [];
    this.stroke = null;
    if (cells.length > 0) surface.strokes.paint(surface, cells.map((cell) => [cell, brush]));
    this.redraw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, shiftKey } = event, move = MOVES[key], isOnCanvas = event.target === this.canvas;
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key)) {
      element(shiftKey || key === "y" ? "redo" : "undo").click();
    } else if (isOnCanvas && (move || key === " ")) {
      if (move) this.moveTo([this.cursor[0] + move[0], this.cursor[1] + move[1]]);
      if (!move || shiftKey) (this.begin(), this.end());
      element("paint-cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * Returns the cells that are joined to `start` and have its value.
 * @param {Surface} surface
 * @param {Cell} start
 */
function region(surface, start) {
  const [columns, rows] = surface.size, value = surface.at(start);
  const cells = [start], isSeen = new Uint8Array(columns * rows);
  isSeen[start[1] * columns + start[0]] = 1;
  for (const [fromX, fromY] of cells) {
    for (const [right, down] of /** @type {Cell[]} */ (Object.values(MOVES))) {
      const [x, y] = [fromX + right, fromY + down];
      if (x < 0 || y < 0 || x >= columns || y >= rows || isSeen[y * columns + x]) continue;
      isSeen[y * columns + x] = 1;
      if (surface.at([x, y]) === value) cells.push([x, y]);
    }
  }
  return cells;
}
