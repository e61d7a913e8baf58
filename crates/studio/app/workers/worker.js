// Answers the window's requests, in order, off its thread.

/** @import { Progress } from "../types.d.ts" */
import { Module } from "./module.js";
import { Tools } from "./tools.js";

/** @type {Module | null} */
let module = null;

self.onmessage = async ({ data: { id, compiled, request } }) => {
  const tell = (/** @type {Progress} */ progress) => postMessage({ id, progress });
  try {
    const { type, part } = request.body;
    const tools = type === "build" ? await Tools.fetch(part, tell) : null;
    module ??= new Module(compiled);
    const answer = module.ask(request, (asked) => {
      if (asked.body.type === "report") tell(asked.body.progress);
      return tools?.serve(asked) ?? { body: null, files: new Map() };
    });
    postMessage({ id, answer, error: answer.body?.error });
  } catch (error) {
    module = null;
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
