// Declares the requests that `src/lib.rs` answers, and the messages between the studio's parts.

import type { Strokes } from "./painters/strokes.js";

export type Bytes = Uint8Array<ArrayBuffer>;
/** Maps each file's path in the project to its contents. */
export type Files = Map<string, Bytes>;

/** Each request has its arguments, and then its answer. Either may come with files. */
export interface Requests {
  catalogue: [object, Catalogue];
  builtIn: [{ name: string | null }, null];
  check: [object, { warnings: string[]; rules: string | null; legends: Legend[] }];
  budgets: [object, { budgets: string }];
  fit: [object, { boards: string[] }];
  page: [{ title: string }, { page: string }];
  play: [object, { module: string }];
  export: [{ board: string }, { placement: string; warnings: string[] }];
  build: [{ board: string; part: string; seed: number }, { report: string; commands: string[] }];
  decodeText: [object, { text: string }];
  decodePng: [object, { size: [number, number] }];
  encodePng: [{ size: [number, number] }, null];
}

export type Message<Body> = { body: Body; files: Files };

/** While it answers, the module asks its host for these. */
export type HostRequest =
  | { type: "write" }
  | { type: "read"; name: string }
  | { type: "run"; tool: string; words: string[]; product: string }
  | { type: "report"; progress: Progress };

export type Progress = { stage?: string; share?: number; log?: string; page?: string };

export interface Catalogue {
  scenes: { name: string; aim: string | null }[];
  boards: Board[];
  schema: Schema;
  vocabulary: Vocabulary;
}

export type Board = { name: string; description: string; part: string; canBuild: boolean };

export interface Schema {
  type?: string;
  description?: string;
  enum?: (string | number)[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  items?: Schema;
  anyOf?: Schema[];
  allOf?: Schema[];
  $ref?: string;
  definitions?: Record<string, Schema>;
  "x-holds"?: "file" | "kind" | "code";
}

export interface Vocabulary {
  keywords: string[];
  events: string[];
  buttons: string[];
  fields: string[];
  actions: [name: string, example: string][];
  functions: [name: string, example: string][];
}

export interface Legend {
  line: number;
  tileSize: number;
  symbols: { character: string; kind: string | null; pictures: Picture[] }[];
}

/** A pixel is `0xRGB` with its quarters of transparency above that, or null if it is clear. */
export type Picture = { width: number; pixels: (number | null)[] };

/** The browser stores this for each project, beside its files. */
export type Entry = { id: string; name: string; revision: number; savedAt: number };

export type Cell = [x: number, y: number];
export type Dab = [Cell, value: string];

/** A surface is a grid that the painter edits. A cell's value is a colour or a map's character. */
export interface Surface {
  size: Cell;
  /** A cell is drawn this many pixels wide. */
  side: number;
  /** The palette starts with these values. */
  values: string[];
  firstBrush: string;
  strokes: Strokes;
  takesAnyColor: boolean;
  describe(value: string): string;
  at(cell: Cell): string;
  draw(context: CanvasRenderingContext2D): void;
  drawCell(context: CanvasRenderingContext2D, cell: Cell, value: string): void;
  write(dabs: Dab[]): void;
}
