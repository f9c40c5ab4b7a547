/** How a file's name weighs in beside its content, as in hashlang/detector/naming.py. */

import type { Naming } from "./manifest.js";
import { indexOfBest, type Model, normalise, withoutDoubt } from "./model.js";

/** For a manifest without `naming`: the name only multiplies its languages' odds. */
const PLAIN: Naming = { relatives: false, remainder: 1, sure: 0, usual: {}, hosts: [], host_signs: [] };

const namingOf = (model: Model) => model.manifest.naming ?? PLAIN;

function labelsOf(path: string, model: Model): readonly number[] {
  const { matched, labels } = model.names.ofFile(path);
  const { usual } = namingOf(model);
  const label = Object.hasOwn(usual, matched) ? model.manifest.languages.indexOf(usual[matched]) : -1;
  return label < 0 ? labels : [label];
}

function favoured(probabilities: Float64Array, labels: readonly number[], model: Model, extra = 0): Float64Array {
  const { relatives, remainder } = namingOf(model);
  const rootOf = (label: number) => (relatives ? model.names.roots[label] : label);
  const weights = probabilities.map((chance) => withoutDoubt(chance, remainder));
  for (const root of new Set(labels.map(rootOf))) {
    // The likeliest of the name's languages in a family speaks for all of that family.
    const members = labels.filter((label) => rootOf(label) === root);
    const leader = members[indexOfBest(members.map((label) => probabilities[label]))];
    const family = probabilities.reduce((sum, chance, label) => (rootOf(label) === root ? sum + chance : sum), 0);
    weights[leader] = family * Math.exp(model.manifest.deciding.name_logit + extra);
  }
  normalise(weights);
  return weights;
}

function upToFirst(signs: readonly string[], text: string): { before: string; sign: string } {
  const found = signs.map((sign) => ({ start: text.indexOf(sign), sign })).filter(({ start }) => start >= 0);
  const { start = 0, sign = "" } = found.sort((a, b) => a.start - b.start || a.sign.length - b.sign.length)[0] ?? {};
  return { before: text.slice(0, start), sign };
}

/** Up to and with the first sign that another language may begin there. */
function openingOf(text: string, labels: readonly number[], best: number, model: Model): string | null {
  const { hosts, host_signs } = namingOf(model);
  if (labels.every((label) => hosts.includes(model.manifest.languages[label]))) {
    const { before, sign } = upToFirst(host_signs, text);
    if (sign) return `${before}${sign}\n`;
  }
  if (!labels.includes(best) && (model.names.described[best].type ?? "programming") === "programming") return null;
  const { before, sign } = upToFirst(model.manifest.long_strings?.signs ?? [], text);
  return before ? `${before}${sign}\n` : null;
}

export function probabilitiesOf(text: string, filename: string | null, model: Model): Float64Array {
  const labels = filename ? labelsOf(filename, model) : [];
  if (!labels.length) return model.probabilities(text);
  const plain = model.probabilities(text).slice();
  const named = favoured(plain, labels, model);
  const best = indexOfBest(named);
  if (labels.includes(best) && named[best] >= namingOf(model).sure) return named;
  const opening = openingOf(text, labels, best, model);
  const agrees = opening && labels.includes(indexOfBest(favoured(model.probabilities(opening), labels, model)));
  return agrees ? favoured(plain, labels, model, model.manifest.long_strings?.name_logit ?? 100) : named;
}
