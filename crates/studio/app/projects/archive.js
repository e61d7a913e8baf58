// Packs a project into a zip file or a link, and unpacks one that may come from anybody.

/** @import { Bytes, Files } from "../types.d.ts" */
import { unzipSync, zipSync } from "fflate";
import { SCENE } from "./project.js";

/** Browsers take far longer links, but many programs that carry them do not. */
const LONGEST_LINK = 32_000;
/** These stop a small archive from filling the memory. */
const MOST_BYTES = 256 << 20, MOST_FILES = 4000;

/** Returns a name that every system allows for a file. @param {string} name */
export function fileName(name) {
  return name.replace(/[^\p{L}\p{N} _-]+/gu, "_").trim().slice(0, 80) || "game";
}

/**
 * Returns a zip file that holds one folder.
 * @param {string} name
 * @param {Files} files
 */
export function pack(name, files) {
  const entries = [...files].map(([path, bytes]) => [`${fileName(name)}/${path}`, bytes]);
  return /** @type {Bytes} */ (zipSync(Object.fromEntries(entries), { level: 9 }));
}

/**
 * @param {Bytes} archive
 * @returns {Files}
 */
export function unpack(archive) {
  let [bytes, count] = [0, 0];
  const entries = unzipSync(archive, {
    filter({ name, size, originalSize }) {
      ensureRoom(bytes += Math.max(size, originalSize), ++count);
      return !/[/\\]$/.test(name);
    },
  });
  return tidied(/** @type {[string, Bytes][]} */ (Object.entries(entries)));
}

/**
 * @param {number} bytes
 * @param {number} count
 */
export function ensureRoom(bytes, count) {
  if (bytes > MOST_BYTES || count > MOST_FILES) {
    throw new Error(`a project holds at most ${MOST_BYTES >> 20} MiB, in ${MOST_FILES} files`);
  }
}

/** Says whether a file or folder is one that a system or a tool keeps for itself. */
export const isHidden = (/** @type {string} */ name) => /^(\.|__MACOSX$)/.test(name);

/**
 * Leaves out hidden files, and refuses a path that would leave the project's folder.
 * @param {[string, Bytes][]} entries
 * @returns {Files}
 */
export function tidied(entries) {
  const files = new Map();
  for (const [path, bytes] of entries) {
    const parts = path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
    if (parts.includes("..")) throw new Error(`${path} lies outside its folder`);
    if (parts.length > 0 && !parts.some(isHidden)) files.set(parts.join("/"), bytes);
  }
  return files;
}

export const isScenePath = (/** @type {string} */ path) => path.split("/").at(-1) === SCENE;

/**
 * Returns the project that the files make, or null if they hold no scene. Its folder is that of the
 * outermost scene, which is `scene.toml` or else the only one there.
 * @param {Files} files
 * @param {string[]} all The paths of the scenes.
 */
export function projectAmong(files, all = [...files.keys()].filter(isScenePath)) {
  const depth = (/** @type {string} */ path) => path.split("/").length;
  const outermost = all.filter((path) => depth(path) === Math.min(...all.map(depth)));
  const named = outermost.filter(isScenePath);
  const [scene, other] = named.length > 0 ? named : outermost;
  if (!scene) return null;
  if (other) throw new Error(`both ${scene} and ${other} could be the scene. Name one ${SCENE}`);
  const parts = scene.split("/"), stem = parts.pop()?.slice(0, -".toml".length);
  const folder = parts.map((part) => `${part}/`).join("");
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return {
    name: (named.length > 0 ? parts.at(-1) : stem) ?? "game",
    files: new Map(
      inside.map(([path, it]) => [path === scene ? SCENE : path.slice(folder.length), it]),
    ),
  };
}

/**
 * Returns an address that holds the whole project. The part after `#` never reaches a server.
 * @param {string} name
 * @param {Files} files
 */
export function linkTo(name, files) {
  // Recordings are large, and a game plays without them.
  const shared = [...files].filter(([path]) => !path.endsWith(".input"));
  const archive = pack(name, new Map(shared));
  if (archive.length * 4 / 3 > LONGEST_LINK) {
    const [size, most] = [archive.length, LONGEST_LINK * 3 / 4].map((it) => Math.ceil(it / 1000));
    const [[largest]] = shared.sort((a, b) => b[1].length - a[1].length);
    throw new Error(
      `This project packs into ${size} kB, and a link holds ${most}. Its largest file is ` +
        `${largest}. Remove what it does not use, or download the folder and send that.`,
    );
  }
  const text = btoa(String.fromCharCode(...archive)).replaceAll("+", "-").replaceAll("/", "_");
  return new URL(`#link=${text.replaceAll("=", "")}`, location.href).href;
}

/** @param {string} text */
export function projectInLink(text) {
  try {
    const packed = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const project = projectAmong(unpack(Uint8Array.from(packed, (it) => it.charCodeAt(0))));
    if (!project) throw new Error("it holds no scene");
    return project;
  } catch (error) {
    throw new Error(`This link is damaged or cut short (${error}). Ask for it again.`);
  }
}
