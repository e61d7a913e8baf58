// Sends requests to a worker that runs Spritegate itself, and can stop it at any moment.

/** @import { Files, Message, Progress, Requests } from "./types.d.ts" */

/** A request fails with this if it was cancelled. */
export class Cancelled extends Error {}

export class Backend {
  /** @type {Worker | null} */
  worker = null;
  /**
   * @type {Map<number, {
   *   resolve(answer: never): void, reject(error: Error): void, onProgress?(it: Progress): void
   * }>}
   */
  waiting = new Map();
  requests = 0;

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    this.compiled = compiled;
  }

  /**
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Requests[Type][0]} details
   * @param {Files} files
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Message<Requests[Type][1]>>}
   */
  ask(type, details, files = new Map(), onProgress) {
    const id = this.requests++, request = { body: { type, ...details }, files };
    (this.worker ??= this.start()).postMessage({ id, compiled: this.compiled, request });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject, onProgress }));
  }

  /** Abandons every request that is still unanswered. */
  cancel() {
    if (this.waiting.size > 0) this.stop(new Cancelled());
  }

  /**
   * Ends the worker, which frees its memory. The next request starts another.
   * @param {Error} reason
   */
  stop(reason = new Cancelled()) {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  start() {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data: { id, progress, answer, error } }) => {
      const request = this.waiting.get(id);
      if (progress) return request?.onProgress?.(progress);
      this.waiting.delete(id);
      if (error === undefined) request?.resolve(/** @type {never} */ (answer));
      else request?.reject(new Error(error));
    };
    worker.onerror = () =>
      this.stop(new Error("The studio's worker did not start. Check the connection, and reload."));
    return worker;
  }
}
