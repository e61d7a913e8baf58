// Reads the files and folders that the user drops on the page, or picks in a dialog.

/** @import { Bytes, Files } from "../types.d.ts" */
import { element, input, messageOf, notify } from "../dom.js";
import { ensureRoom, isHidden, tidied, unpack } from "./archive.js";

/** @param {(files: Files) => Promise<void>} take */
export function connectImporting(take) {
  /** @param {Promise<[string, File][]> | [string, File][]} found */
  async function receive(found) {
    try {
      await take(await read(await found));
    } catch (error) {
      notify(`Nothing was added: ${messageOf(error)}.`);
    }
  }

  for (const what of ["files", "folder"]) {
    const picker = input(`pick-${what}`);
    element(`add-${what}`).onclick = () => picker.click();
    picker.onchange = () => {
      receive([...picker.files ?? []].map((it) => [it.webkitRelativePath || it.name, it]));
      picker.value = "";
    };
  }

  // A pointer does not move during a drag, so this ends one whose own end was missed.
  addEventListener("pointermove", () => document.body.classList.remove("dropping"));
  // The editor would paste a dropped file's text, so these listeners come before its own.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
      const found = items.map((it) => walk(it.webkitGetAsEntry() ?? it.getAsFile()));
      receive(Promise.all(found).then((lists) => lists.flat()));
    }, { capture: true });
  }
}

/**
 * Lists the files of a dropped item, with their paths.
 * @param {FileSystemEntry | File | null} item
 * @returns {Promise<[string, File][]>}
 */
async function walk(item) {
  if (!item || isHidden(item.name)) return [];
  if (item instanceof File) return [[item.name, item]];
  if (item.isFile) {
    const entry = /** @type {FileSystemFileEntry} */ (item);
    return [[item.fullPath, await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader(), found = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const entry of batch) found.push(...await walk(entry));
    ensureRoom(0, found.length);
  }
}

/** @param {[string, File][]} found */
async function read(found) {
  const wanted = found.filter(([path]) => !path.split("/").some(isHidden));
  ensureRoom(wanted.reduce((sum, [, file]) => sum + file.size, 0), wanted.length);
  /** @type {[string, Bytes][]} */
  const entries = [];
  for (const [path, file] of wanted) entries.push([path, new Uint8Array(await file.arrayBuffer())]);
  const isArchive = entries.length === 1 && /\.zip$/i.test(entries[0][0]);
  const files = isArchive ? unpack(entries[0][1]) : tidied(entries);
  if (files.size === 0) throw new Error("there are no files in it");
  return files;
}
