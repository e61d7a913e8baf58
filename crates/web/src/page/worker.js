// Runs the circuit off the window's thread, at up to 60 frames a second.

/** @import { Manifest, Command, Report } from "./types.d.ts" */
import { Circuit, compile } from "./circuit.js";
import { Presses } from "./presses.js";
import { Reader } from "./reader.js";

const FRAME_MILLISECONDS = 1000 / 60;

class Player {
  isRunning = false;
  presses = new Presses();
  /** @type {Iterator<number> | null} */
  recording = null;
  /** This is the earliest time at which the next frame may begin. */
  due = 0;
  isWaiting = false;
  /**
   * Browsers throttle nested timers, so each timer posts a message, whose handler sets the next.
   */
  alarm = new MessageChannel();

  /**
   * @param {WebAssembly.Module} module
   * @param {Manifest} manifest
   * @param {number[][]} kept
   */
  constructor(module, manifest, kept) {
    this.module = module;
    this.manifest = manifest;
    this.powerOn = (/** @type {number[][]} */ kept) =>
      new Reader(new Circuit(this.module, manifest, kept), manifest, kept);
    this.reader = this.powerOn(kept);
    this.alarm.port1.onmessage = () => this.wake();
    this.advance();
  }

  /** @param {Command} command */
  async handle(command) {
    switch (command.type) {
      case "pads":
        this.presses.add(command.held);
        if (!this.isRunning) this.presses.forgetTaps();
        break;
      case "run":
        this.isRunning = command.isRunning;
        this.wait();
        break;
      case "step":
        this.advance();
        report({ type: "stepped" });
        break;
      case "quicken":
        this.module = await compile(command.module);
        this.reader.circuit.moveTo(this.module);
        break;
      case "restart":
        this.presses.forgetTaps();
        this.reader = this.powerOn(command.kept);
        this.recording = command.recording && eachStep(command.recording);
        this.advance();
    }
  }

  wait() {
    if (!this.isRunning || this.isWaiting) return;
    this.isWaiting = true;
    const now = performance.now();
    this.due = Math.max(this.due + FRAME_MILLISECONDS, now);
    setTimeout(() => this.alarm.port2.postMessage(null), this.due - now);
  }

  wake() {
    this.isWaiting = false;
    if (this.isRunning) this.advance();
    this.wait();
  }

  advance() {
    const recorded = this.recording?.next(), pressed = this.presses.next();
    const pads = recorded ? recorded.value ?? 0 : pressed;
    const endsReplay = recorded?.done ?? false;
    if (endsReplay) [this.recording, this.isRunning] = [null, false];

    const began = performance.now();
    const frame = this.reader.nextFrame(pads);
    const milliseconds = performance.now() - began;
    const isReplay = this.recording !== null;
    report({ type: "frame", frame, pads, milliseconds, isReplay, endsReplay }, [frame.pins.buffer]);
  }
}

/** @param {[number, number][]} stretches */
function* eachStep(stretches) {
  for (const [steps, pads] of stretches) {
    for (let step = 0; step < steps; step++) yield pads;
  }
}

/**
 * @param {Report} message
 * @param {Transferable[]} transfer
 */
function report(message, transfer = []) {
  postMessage(message, { transfer });
}

/** @param {{ manifest: Manifest, kept: number[][] }} command */
async function start({ manifest, kept }) {
  return new Player(await compile(manifest.circuit.wasm), manifest, kept);
}

/** @type {Promise<Player>} */
let player;
self.onmessage = async (/** @type {MessageEvent<Command>} */ { data: command }) => {
  try {
    if (command.type === "start") player = start(command);
    await (await player).handle(command);
  } catch (error) {
    report({ type: "failure", reason: String(error) });
  }
};
