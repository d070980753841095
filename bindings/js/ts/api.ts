// The package's functions. `node.ts` and `browser.ts` load the WebAssembly module, and export these.

import { answerBytes, answerText } from "../wasm/gfxlens.js";
import type {
  ExplainedRecord,
  FindingRecord,
  InstructionRecord,
  LanesRecord,
  RunRecord,
  StatsRecord,
} from "./records.js";

export type * from "./records.js";

/** Text with code in it, or the bytes of machine code or of a code object. */
export type Source = string | ArrayBuffer | ArrayBufferView;

/** What every function takes. But for `onWarning`, these are the command's options. */
export interface Options {
  /** The GPU, such as `gfx1100`. Without it, the input names one, or it is guessed. */
  mcpu?: string;
  /** Attributes, such as `+wavefrontsize64`. */
  mattr?: string;
  /** The address of the first byte. A string is hex. */
  address?: number | bigint | string;
  /** How to read a text's groups of digits. */
  byte_order?: "memory" | "halfwords" | "dwords" | "qwords";
  /** One of a file's code objects, by its number from 1, its name or its target. */
  object?: number | string;
  /** One function, by its symbol, its demangled name or a part of either. */
  symbol?: string;
  /** Is told of whatever is only assumed, such as the GPU. Without it, `console.warn` is. */
  onWarning?: (warning: string) => void;
}

/** A whole number is an integer. For a float that is whole, write a string: `"2.0"`. */
export type Value = number | bigint | string;

export interface LanesOptions extends Options {
  /** What registers hold: `{ v1: [1, 2], s4: 1.5 }`, or as for `--set`, `["v1=4*lane"]`. */
  set?: Record<string, Value | readonly Value[]> | readonly string[];
}

export interface RunOptions extends LanesOptions {
  /** How many instructions run at most. */
  max_steps?: number;
}

/** The input or an option is bad. For a fault in a text, `line` and `column` count from 1. */
export class GfxlensError extends Error {
  override readonly name = "GfxlensError";

  constructor(
    message: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    super(message);
  }
}

/** The instructions of a source, with any words and text that are not understood. */
export function decode(source: Source, options?: Options): InstructionRecord[] {
  return answer("decode", source, options) as InstructionRecord[];
}

/** As `decode`, with each instruction's fields, operands and effects. */
export function explain(source: Source, options?: Options): ExplainedRecord[] {
  return answer("explain", source, options) as ExplainedRecord[];
}

/** The instructions of a text that is taken as assembly. Any error in it is thrown. */
export function assemble(source: Source, options?: Options): InstructionRecord[] {
  return answer("assemble", source, options) as InstructionRecord[];
}

/** The missing waits and the hazards of each function, and notes on it. */
export function check(source: Source, options?: Options): FindingRecord[] {
  return answer("check", source, options) as FindingRecord[];
}

/** The occupancy, the registers and the loops of each function. */
export function stats(source: Source, options?: Options): StatsRecord[] {
  return answer("stats", source, options) as StatsRecord[];
}

/** Each instruction's record, with where its lanes, bytes and matrix elements go. */
export function lanes(source: Source, options?: LanesOptions): LanesRecord[] {
  return answer("lanes", source, options) as LanesRecord[];
}

/** One wave after it has run a function, from the registers that `set` gives. */
export function run(source: Source, options?: RunOptions): RunRecord {
  return answer("run", source, options) as RunRecord;
}

type Outcome =
  | { records: unknown; warnings: string[] }
  | { refusal: string; place: [line: number, column: number] | null };

function answer(mode: string, source: Source, options: Options = {}): unknown {
  if (typeof options !== "object" || options === null) {
    throw new TypeError('the options must be an object, such as { mcpu: "gfx1100" }');
  }
  const { onWarning = warnOnConsole, ...rest } = options;
  const json = JSON.stringify(rest, spell);
  const outcome = (
    typeof source === "string"
      ? answerText(mode, source, json)
      : answerBytes(mode, bytesOf(source), json)
  ) as Outcome;
  if ("refusal" in outcome) {
    throw new GfxlensError(outcome.refusal, outcome.place?.[0], outcome.place?.[1]);
  }
  outcome.warnings.forEach((warning) => onWarning(warning));
  return outcome.records;
}

function warnOnConsole(warning: string): void {
  console.warn(`gfxlens: ${warning}`);
}

function bytesOf(source: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new TypeError("the source must be a string, a typed array or an ArrayBuffer");
}

/** Turns the values that JSON would refuse or change into strings that mean the same. */
function spell(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (typeof value === "bigint") return value < 0 ? `${value}` : `0x${value.toString(16)}`;
  if (typeof value !== "number") return value;
  if (Object.is(value, -0)) return "-0.0";
  if (!Number.isFinite(value)) return `${value}`.replace("Infinity", "inf").toLowerCase();
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new GfxlensError(`in the options: ${value} may have lost bits; use a bigint or a string`);
  }
  return value;
}
