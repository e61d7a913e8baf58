// Hosts the studio's WebAssembly module. `src/messages.rs` describes the messages.

/** @import { Bytes, Files, Message, HostRequest } from "../types.d.ts" */

/** @typedef {(request: Message<HostRequest>) => Message<unknown>} Server */

export class Module {
  /** These are the parts of the message that the module is sending. @type {Bytes[]} */
  parts = [];
  /** @type {Server | null} */
  serve = null;

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    const host = {
      take: (/** @type {number} */ at, /** @type {number} */ length) =>
        this.parts.push(this.view(at, length).slice()),
      reply: () => this.serve && this.deliver(this.serve(this.collect())),
    };
    const { exports } = new WebAssembly.Instance(compiled, { host, jit: this.jit() });
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.reserve = /** @type {(length: number) => number} */ (exports.reserve);
    this.answer = /** @type {() => void} */ (exports.answer);
  }

  /** Returns the functions with which the simulator runs the code that it has made. */
  jit() {
    /** @type {Map<number, (first: number, end: number) => void>} */
    const instances = new Map();
    let handles = 0;
    return {
      instantiate: (/** @type {number} */ at, /** @type {number} */ length) => {
        const code = new WebAssembly.Module(this.view(at, length));
        const { exports } = new WebAssembly.Instance(code, { jit: { memory: this.memory } });
        instances.set(++handles, /** @type {() => void} */ (exports.run));
        return handles;
      },
      run: (/** @type {number} */ handle, /** @type {number} */ first, /** @type {number} */ end) =>
        instances.get(handle)?.(first, end),
      release: (/** @type {number} */ handle) => instances.delete(handle),
    };
  }

  /**
   * Returns the answer to a request. If this throws, the instance is of no further use.
   * @param {Message<unknown>} request
   * @param {Server} serve Answers whatever the module asks meanwhile.
   */
  ask(request, serve) {
    this.serve = serve;
    this.deliver(request);
    try {
      this.answer();
    } catch (trap) {
      const reason = this.parts.length > 0 ? this.collect().body.error : trap;
      throw new Error(`Spritegate stopped unexpectedly (${reason}). Undo the last change.`);
    }
    return this.collect();
  }

  /**
   * @param {number} at
   * @param {number} length
   */
  view(at, length) {
    return new Uint8Array(this.memory.buffer, at >>> 0, length);
  }

  /** @param {Message<unknown>} message */
  deliver({ body, files }) {
    for (const part of [...[...files].flat(), JSON.stringify(body)]) {
      const bytes = typeof part === "string" ? new TextEncoder().encode(part) : part;
      this.view(this.reserve(bytes.length), bytes.length).set(bytes);
    }
  }

  collect() {
    const parts = this.parts.splice(0), decoder = new TextDecoder();
    const body = JSON.parse(decoder.decode(parts.pop()));
    /** @type {Files} */
    const files = new Map();
    for (let at = 0; at < parts.length; at += 2) {
      files.set(decoder.decode(parts[at]), parts[at + 1]);
    }
    return { body, files };
  }
}
