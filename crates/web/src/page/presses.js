// Queues button changes and gives the circuit one per frame, so that it sees each tap however
// slowly it runs.

/** With a longer queue, the game would go on responding long after the player stops. */
const MOST_WAITING = 6;

export class Presses {
  /** These are the buttons that the circuit was last given. */
  given = 0;
  /** @type {number[]} */
  waiting = [];

  /** @param {number} held */
  add(held) {
    const { given, waiting } = this;
    const last = waiting.at(-1) ?? given, before = waiting.at(-2) ?? given;
    // Changes to different buttons can share a frame. One that undoes another needs its own.
    const undoes = ((before ^ last) & (last ^ held)) !== 0;
    if (!undoes || waiting.length === MOST_WAITING) waiting.pop();
    waiting.push(held);
  }

  /** Drops the queued changes, and keeps only the buttons that are held. */
  forgetTaps() {
    this.given = this.waiting.at(-1) ?? this.given;
    this.waiting = [];
  }

  next() {
    return this.given = this.waiting.shift() ?? this.given;
  }
}
