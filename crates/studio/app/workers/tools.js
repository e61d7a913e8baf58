// Runs yosys, nextpnr and icepack, which are WASI programs, on a folder in memory.

/** @import { Bytes, Message, Progress, HostRequest } from "../types.d.ts" */
/** @import { Inode } from "@bjorn3/browser_wasi_shim" */
import * as shim from "@bjorn3/browser_wasi_shim";
import { unzipSync } from "fflate";
import { download } from "../download.js";
import { runProgram } from "./wasi.js";

export class Tools {
  /** @type {Map<string, WebAssembly.Module>} */
  programs = new Map();
  /** The tools find their own data here. */
  share = new shim.Directory(new Map());
  /** @type {Map<string, Inode>} */
  folder = new Map();

  /** @param {(progress: Progress) => void} tell */
  constructor(tell) {
    this.tell = tell;
  }

  /**
   * Downloads the archives that a build for one FPGA needs.
   * @param {string} part
   * @param {(progress: Progress) => void} tell
   */
  static async fetch(part, tell) {
    const tools = new Tools(tell);
    /** @type {[name: string, size: number][]} */
    const archives = JSON.parse(new TextDecoder().decode(await download("tools/index.json")))[part];
    const total = archives.reduce((sum, [, size]) => sum + size, 0);
    const stage = `Fetching yosys and nextpnr (${Math.round(total / 1e6)} MB)`;
    let fetched = 0;
    const count = (/** @type {number} */ bytes) =>
      tell({ stage, share: (fetched += bytes) / total });
    for (
      const archive of await Promise.all(archives.map(([it]) => download(`tools/${it}`, count)))
    ) {
      tell({ stage: "Starting the tools" });
      for (const [path, bytes] of Object.entries(unzipSync(archive))) {
        await tools.install(path, /** @type {Bytes} */ (bytes));
      }
    }
    return tools;
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  async install(path, bytes) {
    const [top, ...folders] = path.split("/"), name = folders.pop() ?? "";
    if (top === "bin") {
      const program = await WebAssembly.compile(bytes).catch((error) => {
        const needed = "Chrome 137, Firefox 131 or Safari 18.4";
        throw new Error(`This browser cannot run the tools (${error}). They need ${needed}.`);
      });
      this.programs.set(name.replace(".wasm", ""), program);
    } else if (top === "share") {
      let { contents } = this.share;
      for (const folder of folders) {
        if (!contents.has(folder)) contents.set(folder, new shim.Directory(new Map()));
        ({ contents } = /** @type {shim.Directory} */ (contents.get(folder)));
      }
      contents.set(name, new shim.File(bytes));
    }
  }

  /**
   * @param {Message<HostRequest>} request
   * @returns {Message<unknown>}
   */
  serve({ body, files }) {
    const reply = { body: /** @type {unknown} */ (null), files: new Map() };
    switch (body.type) {
      case "write":
        for (const [name, bytes] of files) this.folder.set(name, new shim.File(bytes));
        break;
      case "read": {
        const file = this.folder.get(body.name);
        if (file instanceof shim.File) reply.files.set(body.name, file.data);
        break;
      }
      case "run": {
        this.folder.delete(body.product);
        const code = this.run(body.tool, body.words);
        const hasSucceeded = code === 0 && this.folder.has(body.product);
        reply.body = { hasSucceeded, status: `exit status: ${code}` };
      }
    }
    return reply;
  }

  /**
   * Runs a tool to its end, and returns its exit code.
   * @param {string} tool
   * @param {string[]} words
   */
  run(tool, words) {
    let log = "";
    const program = /** @type {WebAssembly.Module} */ (this.programs.get(tool));
    const folders = { ".": this.folder, "/share": this.share.contents, "/tmp": new Map() };
    const code = runProgram(program, [`yowasp-${tool}`, ...words], folders, (line) => {
      log += `${line}\n`;
      this.tell({ log: line });
    });
    this.folder.set(`${tool}.log`, new shim.File(new TextEncoder().encode(log)));
    return code;
  }
}
