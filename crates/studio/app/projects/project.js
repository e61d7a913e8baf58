// Holds the open project, and saves every change to it at once.

/** @import { Bytes, Entry, Files } from "../types.d.ts" */
import * as storage from "./storage.js";

export const SCENE = "scene.toml";

/** Each tab tells the others which project it has saved. */
export const otherTabs = new BroadcastChannel("spritegate-studio");

export class Project {
  /** These files have changed since the last save began. @type {Set<string>} */
  changed = new Set();
  isSaved = true;
  /** This is why the last save failed, if it did. @type {unknown} */
  failure = null;
  /** @type {Promise<void> | null} */
  saving = null;
  /** @type {(path: string) => void} */
  onChange = () => {};
  /** Hears that a save has begun or ended, and whether it went to a copy. */
  onSave = (/** @type {boolean} */ _isCopy) => {};

  /**
   * @param {string} name
   * @param {Files} files
   * @param {Entry | null} entry A project with no entry is a draft, which its first change saves.
   */
  constructor(name, files, entry = null) {
    this.name = name;
    this.files = files;
    this.entry = entry;
  }

  get isAtRisk() {
    return !this.isSaved || this.saving !== null;
  }

  /**
   * @param {string} path
   * @param {Bytes | undefined} bytes Without these, the file is removed.
   */
  write(path, bytes) {
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
    this.changed.add(path);
    this.save();
    this.onChange(path);
  }

  /** @param {string} name */
  rename(name) {
    this.name = name;
    this.save();
  }

  save() {
    this.isSaved = false;
    this.saving ??= this.saveAll();
    this.onSave(false);
    return this.saving;
  }

  /** Saves until no change is left, or a save fails. */
  async saveAll() {
    let isCopy = false;
    do {
      const { name, entry } = this, changed = [...this.changed];
      this.changed.clear();
      this.isSaved = true;
      try {
        this.entry = await storage.save(entry, name, new Map(this.files), changed);
        if (this.name === name) this.name = this.entry.name;
        isCopy ||= entry !== null && entry.id !== this.entry.id;
        this.failure = null;
        otherTabs.postMessage(this.entry.id);
      } catch (error) {
        changed.forEach((path) => this.changed.add(path));
        [this.isSaved, this.failure] = [false, error];
      }
    } while (!this.isSaved && !this.failure);
    this.saving = null;
    this.onSave(isCopy);
  }

  /** Takes in what another tab has saved, unless this one has changes too. Returns true if so. */
  async catchUp() {
    const { entry } = this, stored = entry && await storage.load(entry.id);
    const isUntouched = !this.isAtRisk && this.entry === entry;
    if (!stored || !isUntouched || stored.entry.revision === entry.revision) return false;
    [this.entry, this.name, this.files] = [stored.entry, stored.entry.name, stored.files];
    return true;
  }
}
