// Runs the engine's WebAssembly module. Each clock writes the engine's ports to a row of memory.

/** @import { Input, Manifest } from "./types.d.ts" */

/** @param {string} packed The module, gzipped and in base 64. */
export async function compile(packed) {
  // This avoids a Blob, which WebKit does not let a worker read in a page opened from a file.
  const { body } = await fetch(`data:;base64,${packed}`);
  const bytes = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

/**
 * @param {WebAssembly.Module} module
 * @param {Manifest} manifest
 */
function instantiate(module, { circuit, horizontal }) {
  const { run, set, rows, memory } = new WebAssembly.Instance(module).exports;
  return {
    run: /** @type {(first: number, end: number) => void} */ (run),
    set: /** @type {(slot: number, value: bigint) => void} */ (set),
    /** This views the rows of the last scanline as 32-bit half-words. */
    line: new Int32Array(
      /** @type {WebAssembly.Memory} */ (memory).buffer,
      /** @type {WebAssembly.Global} */ (rows).value,
      2 * circuit.columns * horizontal.total,
    ),
  };
}

/** This is one instance of the engine. The constructor resets it. */
export class Circuit {
  /**
   * @param {WebAssembly.Module} module
   * @param {Manifest} manifest
   * @param {number[][]} kept Each entry has an address in the data memory, and the word to put there.
   */
  constructor(module, manifest, kept) {
    const { circuit } = manifest, { run, set, line } = instantiate(module, manifest);
    this.manifest = manifest;
    this.run = run;
    this.set = set;
    this.line = line;
    for (const [address, word] of kept) {
      if (circuit.data !== null) this.drive({ slot: circuit.data + address, width: 32 }, word);
    }
    this.drive(circuit.reset, 1);
    this.run(this.line.byteOffset, this.line.byteOffset + 8 * circuit.columns);
    this.drive(circuit.reset, 0);
  }

  /** Goes on from the same state in another module of this circuit. @param {WebAssembly.Module} module */
  moveTo(module) {
    const state = new Uint8Array(this.line.buffer);
    Object.assign(this, instantiate(module, this.manifest));
    new Uint8Array(this.line.buffer).set(state);
    // The modules skip different logic. A change of any input makes all of it run in the next clock.
    for (const level of [1, 0]) this.drive(this.manifest.circuit.reset, level);
  }

  /**
   * @param {Input} input
   * @param {number} value
   */
  drive({ slot, width }, value) {
    if (slot !== null) this.set(slot, BigInt.asUintN(width, BigInt(value)));
  }

  runLine() {
    this.run(this.line.byteOffset, this.line.byteOffset + this.line.byteLength);
  }
}
