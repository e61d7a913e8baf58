// Makes an image's pixels a surface to paint. A value is a colour, as `#rrggbbaa`.

/** @import { Bytes, Cell, Dab, Surface } from "../types.d.ts" */
import { Strokes } from "./strokes.js";

const CLEAR = "#00000000";
/** The palette has the image's own colours, up to this many, and then the usual ones. */
const MOST_OWN_COLORS = 32;
const USUAL_COLORS = "fff aab 445 000 f33 f93 fd3 6d4 185 3ce 36e a5e f9b 853".split(" ")
  .map((color) => `#${color.replace(/./g, "$&$&")}ff`);

/** @implements {Surface} */
export class ImageSurface {
  side = 1;
  takesAnyColor = true;
  strokes = new Strokes();

  /**
   * @param {Cell} size
   * @param {Bytes} rgba
   * @param {() => void} onChange
   */
  constructor(size, rgba, onChange) {
    this.size = size;
    this.rgba = rgba;
    this.pixels = new DataView(rgba.buffer);
    this.onChange = onChange;
    const own = new Set([CLEAR]);
    for (let at = 0; at < size[0] * size[1] && own.size <= MOST_OWN_COLORS; at++) {
      const color = this.at([at % size[0], Math.floor(at / size[0])]);
      if (!color.endsWith("00")) own.add(color);
    }
    this.values = [...new Set([...own, ...USUAL_COLORS])];
    this.firstBrush = this.values[1];
  }

  /** @param {string} value */
  describe(value) {
    return value.endsWith("00") ? "transparent" : value.replace(/ff$/, "");
  }

  /** @param {Cell} cell */
  offsetOf([x, y]) {
    return 4 * (y * this.size[0] + x);
  }

  /** @param {Cell} cell */
  at(cell) {
    return `#${this.pixels.getUint32(this.offsetOf(cell)).toString(16).padStart(8, "0")}`;
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    context.putImageData(
      new ImageData(new Uint8ClampedArray(this.rgba.buffer), ...this.size),
      0,
      0,
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell} cell
   * @param {string} value
   */
  drawCell(context, [x, y], value) {
    context.clearRect(x, y, 1, 1);
    context.fillStyle = value;
    context.fillRect(x, y, 1, 1);
  }

  /** @param {Dab[]} dabs */
  write(dabs) {
    for (const [cell, value] of dabs) {
      this.pixels.setUint32(this.offsetOf(cell), parseInt(value.slice(1), 16));
    }
    this.onChange();
  }
}
