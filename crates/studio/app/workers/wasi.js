// Runs a WASI program on folders in memory, and mends two things in the shim that the tools trip on.

/** @import { Inode } from "@bjorn3/browser_wasi_shim" */
import * as shim from "@bjorn3/browser_wasi_shim";

// The shim copies a whole file for each write, which is quadratic. This doubles its room instead.
const { fd_write } = shim.OpenFile.prototype;
shim.OpenFile.prototype.fd_write = function (/** @type {Uint8Array} */ bytes) {
  const { data } = this.file, end = Number(this.file_pos) + bytes.length;
  if (end > data.length) {
    const hasRoom = data.byteOffset + end <= data.buffer.byteLength;
    const room = hasRoom ? data : new Uint8Array(2 * end);
    if (!hasRoom) room.set(data);
    this.file.data = new Uint8Array(room.buffer, room.byteOffset, end);
  }
  return fd_write.call(this, bytes);
};

/**
 * Runs a program to its end, and returns its exit code.
 * @param {WebAssembly.Module} program
 * @param {string[]} words
 * @param {Record<string, Map<string, Inode>>} folders
 * @param {(line: string) => void} print
 */
export function runProgram(program, words, folders, print) {
  const output = shim.ConsoleStdout.lineBuffered(print);
  const opened = Object.entries(folders).map(([path, it]) => new shim.PreopenDirectory(path, it));
  const descriptors = [new shim.OpenFile(new shim.File([])), output, output, ...opened];
  const wasi = new shim.WASI(words, ["NO_COLOR=1"], descriptors, { debug: false });
  // Yosys redirects ABC's output with this, as if it were `dup2`. The shim would close the original.
  wasi.wasiImport.fd_renumber = (/** @type {number} */ from, /** @type {number} */ to) => {
    wasi.fds[to] = wasi.fds[from];
    return 0;
  };
  const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport });
  try {
    return wasi.start(/** @type {Parameters<typeof wasi.start>[0]} */ (instance));
  } catch (trap) {
    print(`ERROR: it crashed (${trap}). Close other tabs to free some memory, and try again.`);
    return -1;
  }
}
