// The inspector panel shows the clock budgets, the variables, colliding pairs and fired rules.

/** @import { Frame, Manifest, Variable } from "./types.d.ts" */
import { element, make } from "./dom.js";

const MOST_PAIRS = 50;
/** Words of the data memory count 256ths. */
const ONE = 256;

export class Inspector {
  /**
   * Maps each rule that has fired, by its line and its event, to the last frame in which it did.
   * @type {Map<string, number>}
   */
  lastFired = new Map();
  /** This is the level of the last frame, counted from 0. */
  level = 0;
  /**
   * This is the level in which that frame's step began, and so the one where it found its pairs.
   */
  levelOfPairs = 0;

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
    /** Maps addresses to rules. One rule can begin at several addresses. */
    this.rules = new Map(
      manifest.rules.map(({ address, line, when }) => [address, `Line ${line}: ${when}`]),
    );
  }

  /**
   * Records a frame's rules and level. Call this for every frame, even one that is not drawn.
   * @param {Frame} frame
   */
  note({ number, step }) {
    if (number === 0) this.lastFired.clear();
    for (const address of step.fired) this.lastFired.set(this.rules.get(address) ?? "", number);
    const { names: { length }, levelWord, firstLevel } = this.manifest;
    this.levelOfPairs = this.level;
    const level = levelWord === null ? firstLevel : step.data[levelWord] / ONE;
    this.level = (level - firstLevel + length) % length;
  }

  /**
   * @param {Frame} frame
   * @param {number} milliseconds The recent mean time to simulate a frame.
   */
  show(frame, milliseconds) {
    const { horizontal, vertical, paintClocks } = this.manifest;
    const { step, fullestLine: line } = frame;
    element("frame").textContent = String(frame.number);
    showBudget("step", step.busyClocks, horizontal.total * vertical.total, "");
    showBudget(
      "line",
      line.clocks,
      paintClocks,
      `, ${line.sprites} sprite${line.sprites === 1 ? "" : "s"}`,
    );
    element("overflow").textContent = frame.overflow
      ? "Overflow: some work was left out"
      : "No overflow";
    element("overflow").className = frame.overflow ? "lit" : "";
    element("effort").textContent = `Simulating takes ${milliseconds.toFixed(1)} ms a frame`;
    element("variables").replaceChildren(...this.variables(frame).map((text) => make("li", text)));
    const pairs = describePairs(frame, this.manifest.names[this.levelOfPairs]);
    element("pairs").replaceChildren(...pairs.map((text) => make("li", text)));
    element("rules").replaceChildren(...this.firedRules(frame));
  }

  /** @param {Frame} frame */
  variables({ step: { data }, sprites }) {
    const { variables, ownVariables, dataSize } = this.manifest;
    const equation = (/** @type {Variable} */ { name, address, length }, slot = 0) => {
      const start = (address + slot) % dataSize;
      const values = data.slice(start, start + (length ?? 1)).map((word) => word / ONE).join(", ");
      return length === null ? `${name} = ${values}` : `${name} = [${values}]`;
    };
    const own = sprites.flatMap(({ form: { kind, group }, absent }, slot) => {
      const equations = absent ? [] : ownVariables[group]?.map((it) => equation(it, slot)) ?? [];
      return equations.length > 0 ? [`${kind} ${slot}: ${equations.join(", ")}`] : [];
    });
    return [...variables.map((it) => equation(it)), ...own];
  }

  /** @param {Frame} frame */
  firedRules({ number }) {
    return [...new Set(this.rules.values())].filter((rule) => this.lastFired.has(rule)).map(
      (rule) => {
        const last = this.lastFired.get(rule);
        if (last !== number) return make("li", `${rule}, in frame ${last}`);
        return Object.assign(make("li", rule), { className: "lit" });
      },
    );
  }
}

/**
 * @param {string} name
 * @param {number} used
 * @param {number} all
 * @param {string} remark
 */
function showBudget(name, used, all, remark) {
  const [some, limit] = [used, all].map((clocks) => clocks.toLocaleString("en"));
  element(`${name}-clocks`).textContent = `${some} of ${limit} clocks${remark}`;
  Object.assign(element(`${name}-meter`), { max: all, value: used });
}

/**
 * @param {Frame} frame
 * @param {Manifest["names"][0] | undefined} names
 */
function describePairs({ sprites, step: { pairs } }, names) {
  const name = (/** @type {number} */ index) => {
    const { form } = sprites[index], own = names?.[index] ?? form.name;
    const plain = `${form.kind ?? "sprite"} ${index}`;
    return own ? `${own} (${plain})` : plain;
  };
  const lines = pairs.slice(0, MOST_PAIRS).map((pair) => pair.map(name).join(" and "));
  return pairs.length > MOST_PAIRS ? [...lines, `and ${pairs.length - MOST_PAIRS} more`] : lines;
}
