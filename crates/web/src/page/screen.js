// Draws the circuit's picture and the hit boxes on a canvas, as large as sharp pixels allow.

/** @import { Frame, Manifest } from "./types.d.ts" */
import { element } from "./dom.js";
import { colorTable, readPicture } from "./monitor.js";

const FREE = "#0ff";
const COLLIDING = "#f0f";
/** The picture may be stretched if a whole-number zoom fills less than this share of the room. */
const LEAST_FILL = 0.85;

export class Display {
  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
    this.colors = colorTable(manifest);
    this.picture = new ImageData(manifest.horizontal.active, manifest.vertical.active);
    this.canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    [this.canvas.width, this.canvas.height] = [this.picture.width, this.picture.height];
    this.context =
      /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    new ResizeObserver(() => this.fit()).observe(element("stage"));
    // Moving to another display changes the density, and perhaps nothing else.
    addEventListener("resize", () => this.fit());
  }

  /**
   * Sizes the canvas so that a scene pixel is a whole number of display pixels, if there is room.
   */
  fit() {
    const room = element("stage").getBoundingClientRect(), density = devicePixelRatio;
    const [columns, rows] = [this.picture.width, this.picture.height].map((side) =>
      side / this.manifest.scale
    );
    const most = density * Math.min(room.width / columns, room.height / rows),
      whole = Math.floor(most);
    // Uneven pixels hardly show on a dense display. They are also better than a picture below its
    // native size, which is harder to play.
    const mayStretch = density >= 2 || whole / density < this.manifest.scale;
    const zoom = whole < 1 || (mayStretch && whole < LEAST_FILL * most) ? most : whole;
    const [width, height] = [columns, rows].map((side) => zoom * side / density);
    const snap = (/** @type {number} */ length) => Math.round(length * density) / density;
    Object.assign(this.canvas.style, {
      left: `${snap(room.left + (room.width - width) / 2) - room.left}px`,
      top: `${snap(room.top + (room.height - height) / 2) - room.top}px`,
      width: `${snap(width)}px`,
      height: `${snap(height)}px`,
    });
  }

  /**
   * @param {Frame} frame
   * @param {boolean} hasBoxes
   */
  show(frame, hasBoxes) {
    readPicture(frame.pins, this.manifest, this.colors, this.picture);
    this.context.putImageData(this.picture, 0, 0);
    if (hasBoxes) this.outline(frame);
  }

  /** @param {Frame} frame */
  outline({ sprites, camera, step }) {
    const { wrapSize, scale } = this.manifest, colliding = new Set(step.pairs.flat());
    sprites.forEach(({ corner, size, absent, form }, index) => {
      if (absent) return;
      const [x, y] = [0, 1].map((axis) => {
        // A box that lies across the wrap starts before the screen.
        const end = (corner[axis] + form.inset[axis] + size[axis] + wrapSize - camera[axis]) %
          wrapSize;
        return scale * (end - size[axis]);
      });
      this.context.strokeStyle = colliding.has(index) ? COLLIDING : FREE;
      this.context.strokeRect(x + 0.5, y + 0.5, scale * size[0] - 1, scale * size[1] - 1);
    });
  }
}
