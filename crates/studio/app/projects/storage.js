// Keeps projects in the browser's IndexedDB. Each save is one transaction, so none is half written.
//
// This is version 1 of the store: `entries` has an `Entry` under each project's id, and `files` has
// the bytes of each file under its project's id and its path.

/** @import { Entry, Files } from "../types.d.ts" */
import { openDB } from "idb";

/** @type {ReturnType<typeof openDB> | undefined} */
let opened;

/** @param {"readonly" | "readwrite"} mode */
async function begin(mode) {
  opened ??= openDB("spritegate-studio", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: "id" });
      database.createObjectStore("files");
    },
  });
  const stores = ["entries", "files"];
  const transaction = (await opened).transaction(stores, /** @type {"readwrite"} */ (mode), {
    durability: "strict",
  });
  const [entries, files] = stores.map((name) => transaction.objectStore(name));
  return { entries, files, done: transaction.done };
}

/** An array sorts after every string, so this range has all of a project's paths. */
const filesOf = (/** @type {string} */ id) => IDBKeyRange.bound([id], [id, []]);

/** Lists the projects, the latest first. @returns {Promise<Entry[]>} */
export async function list() {
  const { entries } = await begin("readonly");
  return (await entries.getAll()).sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * @param {string} id
 * @returns {Promise<{ entry: Entry, files: Files } | null>}
 */
export async function load(id) {
  const { entries, files } = await begin("readonly");
  const [entry, keys, contents] = await Promise.all([
    entries.get(id),
    files.getAllKeys(filesOf(id)),
    files.getAll(filesOf(id)),
  ]);
  const paths = keys.map((key) => /** @type {string[]} */ (key)[1]);
  return entry ? { entry, files: new Map(paths.map((path, at) => [path, contents[at]])) } : null;
}

/**
 * Saves a project, and returns its new entry. If `known` is null, or another tab has changed or
 * deleted the project since, this makes a new project and overwrites nothing.
 * @param {Entry | null} known
 * @param {string} name
 * @param {Files} all
 * @param {string[]} changed
 * @returns {Promise<Entry>}
 */
export async function save(known, name, all, changed) {
  const { entries, files, done } = await begin("readwrite");
  const write = async () => {
    /** @type {Entry[]} */
    const stored = await entries.getAll();
    const own = stored.find((it) => it.id === known?.id && it.revision === known.revision);
    const id = own?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const entry = {
      id,
      name: own ? name : unusedName(name, stored),
      revision: (own?.revision ?? 0) + 1,
      savedAt: Date.now(),
    };
    const put = (/** @type {string} */ path) =>
      all.has(path) ? files.put(all.get(path), [id, path]) : files.delete([id, path]);
    await Promise.all([...(own ? changed : [...all.keys()]).map(put), entries.put(entry)]);
    return entry;
  };
  return (await Promise.all([write(), done]))[0];
}

/** @param {string} id */
export async function remove(id) {
  const { entries, files, done } = await begin("readwrite");
  await Promise.all([entries.delete(id), files.delete(filesOf(id)), done]);
}

/**
 * @param {string} name
 * @param {Entry[]} taken
 */
function unusedName(name, taken) {
  let unused = name;
  for (let number = 2; taken.some((it) => it.name === unused); number++) {
    unused = `${name} ${number}`;
  }
  return unused;
}
