// Keeps a game's `keep` variables in the browser's storage.

/** @import { Frame, Manifest } from "./types.d.ts" */

export class Saves {
  /** This maps each variable's name to its values. @type {Record<string, number[] | undefined>} */
  values = {};

  /**
   * @param {Manifest} manifest
   * @param {(problem: string) => void} complain
   */
  constructor(manifest, complain) {
    this.name = manifest.saveName;
    this.kept = manifest.variables.filter(({ isKept }) => isKept);
    this.complain = complain;
    if (this.kept.length === 0) return;
    this.attempt(() => Object.assign(this.values, JSON.parse(localStorage[this.name] ?? "{}")));
  }

  /** Returns the words of the data memory that a game starts with, as addresses and values. */
  words() {
    return this.kept.flatMap(({ name, address, length }) =>
      [this.values[name] ?? []].flat().slice(0, length ?? 1).map((value, index) => [
        address + index,
        256 * value | 0,
      ])
    );
  }

  /** @param {Frame} frame */
  note({ step: { data } }) {
    const before = JSON.stringify(this.values);
    for (const { name, address, length } of this.kept) {
      this.values[name] = data.slice(address, address + (length ?? 1)).map((word) => word / 256);
    }
    const after = JSON.stringify(this.values);
    if (after !== before) this.attempt(() => localStorage.setItem(this.name, after));
  }

  /** @param {() => void} useStorage */
  attempt(useStorage) {
    try {
      useStorage();
    } catch (error) {
      this.complain(`This game cannot be saved (${error}). Let this page store data.`);
    }
  }
}
