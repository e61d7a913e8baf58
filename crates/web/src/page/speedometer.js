// Measures the frame rate that the circuit achieves.

const FULL_SPEED = 60;
/** A rate of at least this counts as full speed. */
const SLOW = 58.5;
const SPAN_MILLISECONDS = 1000;

export class Speedometer {
  /** The frames of the last second or so. @type {{ time: number, milliseconds: number }[]} */
  recent = [];

  /** @param {number} milliseconds The time that the newest frame took to simulate. */
  add(milliseconds) {
    const time = performance.now();
    this.recent.push({ time, milliseconds });
    while (time - this.recent[1]?.time > SPAN_MILLISECONDS) this.recent.shift();
  }

  /** Restarts the measurement, so that time spent paused does not count. */
  restart() {
    this.recent = this.recent.slice(-1).map((frame) => ({ ...frame, time: performance.now() }));
  }

  /** Returns frames per second, or null until there have been enough frames to tell. */
  get rate() {
    const span = (this.recent.at(-1)?.time ?? 0) - (this.recent[0]?.time ?? 0);
    if (span < SPAN_MILLISECONDS / 4) return null;
    const rate = 1000 * (this.recent.length - 1) / span;
    return rate < SLOW ? rate : FULL_SPEED;
  }

  /** Returns the rate as a fraction of full speed. */
  get pace() {
    return (this.rate ?? FULL_SPEED) / FULL_SPEED;
  }

  get milliseconds() {
    return this.recent.reduce((sum, frame) => sum + frame.milliseconds, 0) / this.recent.length;
  }

  toString() {
    if (this.rate === null) return "Running";
    const rate = Math.round(this.rate);
    return this.pace < 1 ? `${rate} of ${FULL_SPEED} fps` : `${rate} fps`;
  }
}
