// Declares the manifest that `manifest.rs` writes, and the messages between window and worker.

export interface Manifest {
  aim: string | null;
  gallery: string | null;
  source: string | null;
  circuit: {
    wasm: string;
    reset: Input;
    pads: Input;
    data: number | null;
    columns: number;
    fields: Record<VideoPin, Field> & Record<string, Field | undefined>;
  };
  horizontal: Timing;
  vertical: Timing;
  paintClocks: number;
  firstRoom: number;
  scale: number;
  wrapSize: number;
  buttons: number;
  keySwap: { slot: number; groups: number[] | null } | null;
  keys: string[][];
  hasSounds: boolean;
  slots: Form[][];
  names: Record<number, string | undefined>[];
  data: number[];
  variables: Variable[];
  ownVariables: Variable[][];
  dataSize: number;
  levelWord: number | null;
  firstLevel: number;
  saveName: string;
  rules: { address: number; line: string; when: string }[];
  recording: Recording | null;
}

export type Recording = [steps: number, pads: number][];

/** The studio plays a page in a frame, and gives it one of these as the global `embedder`. */
export interface Embedder {
  /** Returns the buttons so far. */
  recording(): Recording;
  beginsWithReplay: boolean;
  /** Hears of each frame, with the buttons that were held during it. */
  note(number: number, pads: number, isReplay: boolean): void;
  /** The page sets this to a function that takes up a quicker module of the same circuit. */
  quicken(module: string): void;
}

export type VideoPin = "red" | "green" | "blue" | "hsync" | "vsync";
export type Input = { slot: number | null; width: number };
export type Field = { low: number; width: number };
export type Timing = { active: number; backPorch: number; total: number };
export type Variable = { name: string; address: number; length: number | null; isKept: boolean };
export type Form = {
  group: number;
  kind: string | null;
  name: string | null;
  inset: number[];
};

export type Sprite = { corner: number[]; size: number[]; absent: boolean; form: Form };

/** Holds the results of a step, which runs during the frame before the one that shows it. */
export interface Outcome {
  pairs: [number, number][];
  /** This is the rule unit's data memory, whose words count 256ths. */
  data: number[];
  /** These are the start addresses of the rules that fired. */
  fired: number[];
  busyClocks: number;
}

export interface Frame {
  number: number;
  /** Each clock has one entry: the colour in twelve bits, and then `hsync`, `vsync` and `busy`. */
  pins: Uint16Array<ArrayBuffer>;
  /** There is one audio sample for each scanline, from -1 to 1. */
  samples: Float32Array<ArrayBuffer>;
  sprites: Sprite[];
  camera: number[];
  step: Outcome;
  fullestLine: { clocks: number; sprites: number };
  overflow: boolean;
}

export type Command =
  | { type: "start"; manifest: Manifest; kept: number[][] }
  | { type: "pads"; held: number }
  | { type: "run"; isRunning: boolean }
  | { type: "step" }
  | { type: "quicken"; module: string }
  | { type: "restart"; recording: Recording | null; kept: number[][] };

export type Report =
  | {
    type: "frame";
    frame: Frame;
    pads: number;
    milliseconds: number;
    isReplay: boolean;
    endsReplay: boolean;
  }
  | { type: "stepped" }
  | { type: "failure"; reason: string };
