// Runs the circuit a frame at a time, and decodes each frame from the values on its ports.

/** @import { Frame, Manifest, Outcome, Sprite } from "./types.d.ts" */
/** @import { Circuit } from "./circuit.js" */

/** This is the magnitude of the synthesiser's loudest sample. */
const FULL_SCALE = 1024;

export class Reader {
  /**
   * @param {Circuit} circuit
   * @param {Manifest} manifest
   * @param {number[][]} kept These addresses and words are in the circuit's data memory.
   */
  constructor(circuit, manifest, kept) {
    this.circuit = circuit;
    this.manifest = manifest;
    this.rowLength = 2 * manifest.circuit.columns;
    this.ruleStarts = new Set(manifest.rules.map((rule) => rule.address));
    this.busy = this.flag("busy")[1];
    this.wasBusy = false;
    this.frames = 0;
    /** @type {Sprite[]} */
    this.sprites = [];
    this.step = startStep(manifest.data);
    for (const [address, word] of kept) this.step.data[address] = word;
  }

  /**
   * @param {number} pads The buttons for the step that runs during this frame.
   * @returns {Frame}
   */
  nextFrame(pads) {
    const { horizontal, vertical, firstRoom, circuit } = this.manifest;
    const shown = this.step;
    this.step = startStep(shown.data);
    this.sprites = [];
    const pins = new Uint16Array(horizontal.total * vertical.total);
    const samples = new Float32Array(vertical.total);
    const fullestLine = { clocks: 0, sprites: 0 };
    const middle = this.rowLength * horizontal.total / 2;
    const last = this.rowLength * (horizontal.total - 1);

    this.circuit.drive(circuit.pads, pads);
    for (let line = 0; line < vertical.total; line++) {
      this.circuit.runLine();
      this.readLine(pins, line * horizontal.total);
      samples[line] = this.signed(middle, "sample") / FULL_SCALE;
      const sprites = this.field(last, "listed_q");
      // The first sprite that does not fit is charged too, so the room left can be negative.
      const clocks = firstRoom - Math.max(0, this.signed(last, "room_q"));
      if (sprites > 0 && clocks > fullestLine.clocks) {
        Object.assign(fullestLine, { clocks, sprites });
      }
    }

    shown.pairs.sort(([a, b], [c, d]) => a - c || b - d);
    return {
      number: this.frames++,
      pins,
      samples,
      sprites: this.sprites,
      camera: [this.field(last, "camera.x"), this.field(last, "camera.y")],
      step: shown,
      fullestLine,
      overflow: this.field(last, "overflow") === 1,
    };
  }

  /**
   * This loop sees every clock, so it only copies the pins and notes whether a step is under way.
   * @param {Uint16Array} pins
   * @param {number} clock
   */
  readLine(pins, clock) {
    const { line } = this.circuit, { rowLength } = this;
    let everHigh = 0;
    for (let row = 0, end = line.length; row < end; row += rowLength) {
      everHigh |= pins[clock++] = line[row];
    }
    const isBusy = (everHigh & this.busy) !== 0;
    // A step's last outputs may come a few clocks after `busy` falls.
    if (isBusy || this.wasBusy) this.readStep();
    this.wasBusy = isBusy;
  }

  readStep() {
    const { line } = this.circuit, { rowLength, busy } = this;
    const [report, isReport] = this.flag("report.valid");
    const [hit, isHit] = this.flag("hit.valid");
    const [notice, isNotice] = this.flag("notice.valid");
    let busyClocks = 0;
    for (let row = 0, end = line.length; row < end; row += rowLength) {
      if (line[row] & busy) busyClocks++;
      if (line[row + report] & isReport) this.addReport(row);
      if (line[row + hit] & isHit) this.addHit(row);
      if (line[row + notice] & isNotice) this.addNotice(row);
    }
    this.step.busyClocks += busyClocks;
  }

  /**
   * Returns the index of the half-word in a row that holds a one-bit field, and the field's mask.
   * The mask is 0 if the scene's engine lacks the field.
   * @param {string} name
   */
  flag(name) {
    const field = this.manifest.circuit.fields[name];
    return field ? [field.low >> 5, 1 << (field.low & 31)] : [0, 0];
  }

  /** @param {number} row */
  addReport(row) {
    const pixel = 1024 * this.field(row, "detail.kilopixels") + this.field(row, "report.pixel");
    const isVertical = this.field(row, "report.vertical");
    const index = this.whole(row, "report", "sprite");
    const forms = this.manifest.slots[index];
    // The engine has at least one slot, and may have more for its own use.
    if (!forms) return;
    if (!isVertical) {
      this.sprites[index] = {
        corner: [],
        size: [],
        absent: Boolean(this.field(row, "detail.absent")),
        form: forms.find((form) => form.group === this.field(row, "detail.group")) ?? forms[0],
      };
    }
    const { corner, size } = this.sprites[index];
    corner.push(pixel);
    size.push(this.field(row, "size"));
  }

  /** @param {number} row */
  addHit(row) {
    this.step.pairs.push([this.whole(row, "hit", "a"), this.whole(row, "hit", "b")]);
  }

  /** @param {number} row */
  addNotice(row) {
    const { fired, data } = this.step;
    const address = this.field(row, "notice.address");
    if (this.ruleStarts.has(address) && !fired.includes(address)) fired.push(address);
    if (!this.field(row, "notice.stores")) return;
    const variable = this.field(row, "notice.variable");
    if (variable < data.length) data[variable] = this.signed(row, "notice.value");
  }

  /**
   * Returns a sprite's full index. A port has its lowest ten bits, and `high_indices` has the rest.
   * @param {number} row
   * @param {string} port
   * @param {string} name
   */
  whole(row, port, name) {
    return (this.field(row, `high_indices.${name}`) << 10) | this.field(row, `${port}.${name}`);
  }

  /**
   * Returns a field, or 0 if the scene's engine lacks it. A field of 32 bits is signed.
   * @param {number} row
   * @param {string} name
   */
  field(row, name) {
    const field = this.manifest.circuit.fields[name];
    if (!field) return 0;
    const { line } = this.circuit, half = row + (field.low >> 5), low = field.low & 31;
    const beyond = low + field.width > 32 ? line[half + 1] << (32 - low) : 0;
    return ((line[half] >>> low) | beyond) & (2 ** field.width - 1);
  }

  /**
   * @param {number} row
   * @param {string} name
   */
  signed(row, name) {
    const spare = 32 - (this.manifest.circuit.fields[name]?.width ?? 1);
    return (this.field(row, name) << spare) >> spare;
  }
}

/**
 * @param {number[]} data
 * @returns {Outcome}
 */
function startStep(data) {
  return { pairs: [], data: [...data], fired: [], busyClocks: 0 };
}
