// Runs in the stage's frame. It replaces its own document with a game's page, and keeps the buttons.

/** @import { Embedder, Recording } from "../../web/src/page/types.d.ts" */

/** A recording ends this many steps after its last press, and leaves out the time spent editing. */
const TRAILING_STEPS = 30;

const tell = (/** @type {object} */ message) => parent.postMessage(message, "*");

/** @implements {Embedder} */
class Recorder {
  /** These are the buttons since the circuit was last powered on. @type {Recording} */
  run = [];
  lastPress = -Infinity;
  /** @type {Embedder["quicken"]} */
  quicken = () => {};

  /**
   * @param {Recording} kept
   * @param {boolean} beginsWithReplay
   */
  constructor(kept, beginsWithReplay) {
    this.kept = kept;
    this.beginsWithReplay = beginsWithReplay;
  }

  recording() {
    return this.kept;
  }

  /** @type {Embedder["note"]} */
  note(number, pads, isReplay) {
    if (number === 0) {
      [this.run, this.lastPress] = [[], -Infinity];
      tell({ type: "started" });
    }
    const last = this.run.at(-1);
    if (last?.[1] === pads) last[0]++;
    else this.run.push([1, pads]);
    // The last recording stands until the player presses something.
    if (pads !== 0 && !isReplay) this.lastPress = number;
    if (number > this.lastPress + TRAILING_STEPS) return;
    this.kept = structuredClone(this.run);
    tell({ type: "recording", recording: this.kept });
  }
}

addEventListener("message", ({ source, data: { page, recording, beginsWithReplay } }) => {
  if (source !== parent) return;
  const layout = /** @type {HTMLElement} */ (document.querySelector("style"));
  const embedder = new Recorder(recording, beginsWithReplay);
  Object.assign(globalThis, { embedder });
  document.open();
  document.write(page);
  document.close();
  document.head.append(layout);
  // Opening the document has removed this listener, and so the next message goes to the new one.
  addEventListener(
    "message",
    ({ source, data }) => source === parent && embedder.quicken(data.module),
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && tell({ type: "leave" }));
  // The browser would open a file that is dropped here. Once told, the studio takes it instead.
  addEventListener("dragover", (event) => (event.preventDefault(), tell({ type: "drag" })));
  addEventListener("drop", (event) => event.preventDefault());
});
tell({ type: "ready" });
