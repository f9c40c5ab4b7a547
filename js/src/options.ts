import { HashlangError } from "./errors.js";
import type { Names } from "./names.js";

export interface Options {
  /** Names or aliases. Other languages are ruled out. */
  only?: string | Iterable<string> | null;
  exclude?: string | Iterable<string> | null;
  /** Below it there is no answer. By default, the model's own. */
  minConfidence?: number | null;
  /** How many candidates; 5 by default. */
  top?: number;
}

export interface DetectOptions extends Options {
  /** A file's name or path. It weighs in, but content can overrule it. */
  filename?: string | null;
}

export interface ExplainOptions extends DetectOptions {
  /** The language to contrast the answer with, instead of the runner-up. */
  against?: string | null;
}

export interface Checked {
  allowed: boolean[] | null;
  minConfidence: number | null;
  top: number;
  filename: string | null;
}

export const OPTIONS = ["only", "exclude", "minConfidence", "top"];
export const DETECT_OPTIONS = [...OPTIONS, "filename"];
export const EXPLAIN_OPTIONS = [...DETECT_OPTIONS, "against"];

export function check(options: DetectOptions | null | undefined, known: string[], names: Names): Checked {
  if (typeof options === "string") throw new HashlangError(`Give options as an object, as in { filename: "a.c" }.`);
  for (const name in options) {
    if (!known.includes(name)) throw new HashlangError(`Unknown option '${name}'. Choose from ${known.join(", ")}.`);
  }
  const { only = null, exclude = null, minConfidence = null, top = 5, filename = null } = options ?? {};
  if (minConfidence !== null && !(typeof minConfidence === "number" && minConfidence >= 0 && minConfidence <= 1)) {
    throw new HashlangError(`minConfidence is ${minConfidence}. Give a number from 0 to 1.`);
  }
  if (!Number.isInteger(top) || top < 1) {
    throw new HashlangError(`top is ${top}. Ask for a whole number of candidates, at least one.`);
  }
  if (filename !== null && typeof filename !== "string") {
    throw new HashlangError(`filename is ${filename}. Give a file's name or path.`);
  }

  let allowed: boolean[] | null = null;
  if (only !== null || exclude !== null) {
    const each = (given: string | Iterable<string>) => (typeof given === "object" ? Array.from(given) : [given]);
    allowed = names.described.map(() => only === null);
    for (const name of each(only ?? [])) allowed[names.label(name)] = true;
    for (const name of each(exclude || [])) allowed[names.label(name)] = false;
    if (!allowed.includes(true)) throw new HashlangError("only and exclude leave no language. Allow at least one.");
  }
  return { allowed, minConfidence, top, filename };
}
