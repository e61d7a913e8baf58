// Keeps the undo history of one surface. It holds cells, so it leaves any other change alone.

/** @import { Dab, Surface } from "../types.d.ts" */

export class Strokes {
  /** Each step lists cells, with the values to swap back in. @type {Dab[][]} */
  done = [];
  /** @type {Dab[][]} */
  undone = [];

  /**
   * @param {Surface} surface
   * @param {Dab[]} dabs
   */
  paint(surface, dabs) {
    this.undone = [dabs];
    this.redo(surface);
  }

  /** @param {Surface} surface */
  undo(surface) {
    swap(surface, this.done, this.undone);
  }

  /** @param {Surface} surface */
  redo(surface) {
    swap(surface, this.undone, this.done);
  }
}

/**
 * Applies the last step of one list, and adds its reverse to the other.
 * @param {Surface} surface
 * @param {Dab[][]} from
 * @param {Dab[][]} to
 */
function swap(surface, from, to) {
  const step = from.pop();
  if (!step) return;
  to.push(step.map(([cell]) => [cell, surface.at(cell)]));
  surface.write(step);
}
