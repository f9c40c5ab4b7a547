/** From probabilities to an answer, or to the reason for giving none. */

import { indexOfBest, type Model, normalise, withoutDoubt } from "./model.js";
import type { Checked } from "./options.js";
import type { Detection } from "./results.js";

const HIDDEN = -1;

/** Doubt that is spread over ruled-out languages all but vanishes. Near certainty of one, and prose, still count. */
function restrict(probabilities: Float64Array, allowed: boolean[], { manifest, names }: Model): Float64Array {
  const remainder = manifest.deciding.ruled_out_remainder;
  const shownAnyway = indexOfBest(probabilities) === names.text ? names.text : -1;
  const weights = probabilities.map((chance, label) =>
    allowed[label] || label === names.text ? chance : withoutDoubt(chance, remainder),
  );
  normalise(weights);
  return weights.map((chance, label) => (allowed[label] || label === shownAnyway ? chance : HIDDEN));
}

/** Quicker than sorting them all. */
function likeliest(chances: Float64Array, top: number): number[] {
  const labels: number[] = [];
  let least = HIDDEN;
  for (let label = 0; label < chances.length; label++) {
    if (chances[label] <= least) continue;
    let place = Math.min(labels.length, top - 1);
    for (; place && chances[labels[place - 1]] < chances[label]; place--) labels[place] = labels[place - 1];
    labels[place] = label;
    if (labels.length === top) least = chances[labels[top - 1]];
  }
  return labels;
}

export function decide(probabilities: Float64Array, { allowed, minConfidence, top }: Checked, model: Model): Detection {
  const { manifest, names } = model;
  const chances = allowed ? restrict(probabilities, allowed, model) : probabilities;
  const labels = likeliest(chances, top);
  const candidates = labels.map((label) => ({ language: manifest.languages[label], probability: chances[label] }));
  const { language, probability: confidence } = candidates[0];
  if (labels[0] === names.text) {
    const reason = confidence >= manifest.deciding.surely_prose ? "prose" : "unsure";
    return { language: null, confidence, candidates, reason, tag: null };
  }
  if (language === manifest.unknown || confidence < (minConfidence ?? manifest.min_confidence)) {
    return { language: null, confidence, candidates, reason: "unsure", tag: null };
  }
  return { language, confidence, candidates, reason: "ok", tag: names.described[labels[0]].tag ?? null };
}

/** An allowed rival goes before a likelier one that is ruled out. */
export function runnerUp(probabilities: Float64Array, answer: number, allowed: boolean[] | null): number {
  const among = allowed?.some((is, label) => is && label !== answer) ? allowed : null;
  return indexOfBest(
    probabilities.map((chance, label) => (label === answer || among?.[label] === false ? -1 : chance)),
  );
}
