/** Softmax regression on one bag of hashed features per text. */

import { Hasher } from "./features.js";
import type { StoredModel } from "./loading.js";
import type { Manifest } from "./manifest.js";
import { Names } from "./names.js";
import type { Range } from "./results.js";
import { head } from "./text.js";
import { Weights } from "./weights.js";
import { windowsOf } from "./windows.js";

// JavaScript's own \s would take in more than ASCII.
const SHEBANG =
  /^#! ?\/(?:[^ \t-\r]*\/)?(?:env +(?:-[^ \t-\r]+ +|\w+=[^ \t-\r]* +)*)?(([A-Za-z][\w+-]*?)[\d.]*)(?=[ \t-\r])/;
const encoder = new TextEncoder();

/** A range of UTF-8, and the logits that it adds. */
export type Evidence = [start: number, end: number, weight: number];

export function indexOfBest(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

export function normalise(odds: Float64Array): void {
  let sum = 0;
  for (let at = 0; at < odds.length; at++) sum += odds[at];
  for (let at = 0; at < odds.length; at++) odds[at] /= sum;
}

/** A small probability shrinks to the share `remainder` of itself, while near certainty stays. */
export const withoutDoubt = (chance: number, remainder: number) => remainder * chance + (1 - remainder) * chance ** 4;

/** Every array that it hands out is overwritten by the next call. */
export class Model {
  readonly manifest: Manifest;
  readonly names: Names;
  readonly totals: Int32Array;
  readonly #weights: Weights;
  readonly #logits: Float64Array;
  readonly #inBag: Int32Array; // a bit per bucket
  readonly #hasher = new Hasher();
  #bag = new Int32Array(0);
  #utf8 = new Uint8Array(0);

  constructor(stored: StoredModel) {
    this.manifest = stored.manifest;
    this.#weights = new Weights(stored);
    this.names = new Names(stored.manifest);
    this.totals = new Int32Array(stored.manifest.columns);
    this.#logits = new Float64Array(stored.manifest.languages.length);
    this.#inBag = new Int32Array(Math.ceil(stored.counts.length / 32));
  }

  encode(text: string): Uint8Array {
    if (this.#utf8.length < 3 * text.length) this.#utf8 = new Uint8Array(4 * text.length);
    return this.#utf8.subarray(0, encoder.encodeInto(text, this.#utf8).written);
  }

  /** Sets `totals` for the bag of these windows, and returns its size. */
  addUp(data: Uint8Array, windows: Range[]): number {
    const inBag = this.#inBag;
    const shift = 32 - this.manifest.bits;
    let size = 0;
    for (const [start, end] of windows) {
      const count = this.#hasher.hash(data, start, end);
      if (this.#bag.length < size + count) {
        const larger = new Int32Array(2 * (size + count));
        larger.set(this.#bag);
        this.#bag = larger;
      }
      const bag = this.#bag;
      const hashes = this.#hasher.hashes;
      for (let at = 0; at < count; at++) {
        const bucket = hashes[at] >>> shift;
        bag[size] = bucket;
        size += ~(inBag[bucket >>> 5] >>> bucket) & 1;
        inBag[bucket >>> 5] |= 1 << bucket;
      }
    }
    for (let at = 0; at < size; at++) inBag[this.#bag[at] >>> 5] = 0;
    this.#weights.addUp(this.#bag, size, this.totals);
    return size;
  }

  /** The logits that one unit of weight is worth, in a bag of this size. */
  scale(size: number): number {
    const { sharpness, step } = this.manifest;
    const above = sharpness.findIndex(([knot]) => knot > size);
    const [low, lowValue] = sharpness[above < 0 ? sharpness.length - 1 : Math.max(above - 1, 0)];
    const slope = above > 0 ? (sharpness[above][1] - lowValue) / (sharpness[above][0] - low) : 0;
    return ((slope * (size - low) + lowValue) * step) / Math.sqrt(size);
  }

  /** Without the bias and the shebang. */
  plainLogits(text: string): Float64Array {
    const data = this.encode(text);
    const scale = this.scale(this.addUp(data, windowsOf(text, data, this.manifest.windows)));
    const logits = this.#logits;
    for (let label = 0; label < logits.length; label++) logits[label] = this.totals[label] * scale;
    return logits;
  }

  probabilities(text: string): Float64Array {
    const logits = this.plainLogits(text);
    const { bias, shebang } = this.manifest;
    for (let label = 0; label < logits.length; label++) logits[label] += bias[label];
    for (const label of this.#shebang(text).labels) logits[label] += shebang.logit;
    const best = logits[indexOfBest(logits)];
    for (let label = 0; label < logits.length; label++) logits[label] = Math.exp(logits[label] - best);
    normalise(logits);
    return logits;
  }

  /** What each occurrence of a feature adds to the log odds of `answer` against `rival`, and the ranges read. */
  evidence(text: string, answer: number, rival: number): { evidence: Evidence[]; read: Range[] } {
    const data = this.encode(text);
    const read = windowsOf(text, data, this.manifest.windows);
    const occurrences = new Map<number, Range[]>();
    for (const [start, end] of read) {
      this.#hasher.hash(data, start, end);
      for (const [at, range] of this.#hasher.ranges(start, end).entries()) {
        const bucket = this.#hasher.hashes[at] >>> (32 - this.manifest.bits);
        if (!occurrences.get(bucket)?.push(range)) occurrences.set(bucket, [range]);
      }
    }
    const scale = this.scale(occurrences.size);
    const evidence: Evidence[] = [];
    for (const [bucket, ranges] of occurrences) {
      const share = (this.#weights.margin(bucket, answer, rival) / ranges.length) * scale;
      if (share) for (const [start, end] of ranges) evidence.push([start, end, share]);
    }
    const { labels, bytes } = this.#shebang(text);
    if (bytes) {
      const lead = Number(labels.includes(answer)) - Number(labels.includes(rival));
      evidence.push([0, bytes, lead * this.manifest.shebang.logit]);
      read.unshift([0, bytes]);
    }
    return { evidence, read };
  }

  #shebang(text: string): { labels: readonly number[]; bytes: number } {
    const found = text.startsWith("#!") && SHEBANG.exec(head(text, this.manifest.shebang.characters));
    if (!found) return { labels: [], bytes: 0 };
    return { labels: this.names.ofInterpreter(found[1], found[2]), bytes: encoder.encode(found[0]).length };
  }
}
