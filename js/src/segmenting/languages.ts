/** Where one language gives way to another inside a run of code. Cuts are line numbers, with the outer two. */

import type { Segmenting } from "../manifest.js";
import { indexOfBest, type Model } from "../model.js";
import { type Line, startsWithAny } from "./lines.js";

/** The lines at which a language may begin: not indented, outside blocks and brackets, and with their comments. */
function statementStarts(lines: Line[], held: boolean[], settings: Segmenting): number[] {
  const margin = lines.reduce((least, line) => Math.min(least, line.indent.length), Infinity);
  const depthChanges = new Int32Array(lines.length + 1);
  const opened: number[] = [];
  for (const [at, line] of lines.entries()) {
    for (const bracket of line.content.match(/[[\](){}]/g) ?? []) {
      if ("([{".includes(bracket)) opened.push(at);
      else if (opened.length) {
        depthChanges[(opened.pop() as number) + 1]++;
        depthChanges[at + 1]--;
      }
    }
  }
  const starts = [0];
  let depth = 0;
  let onlyComments = true;
  for (const [at, line] of lines.entries()) {
    depth += depthChanges[at];
    if (!(depth || held[at] || onlyComments || line.indent.length > margin)) {
      starts.push(at);
      onlyComments = true;
    }
    onlyComments &&= startsWithAny(line.content, settings.comments);
  }
  return onlyComments && starts.length > 1 ? starts.slice(0, -1) : starts;
}

/** Where code gives way to a trace or log and back. Output lasts to a blank line. */
export function outputPieces(lines: Line[], held: boolean[], beginsOutput: boolean[], settings: Segmenting) {
  const pieces: { start: number; isOutput: boolean }[] = [];
  for (const start of statementStarts(lines, held, settings)) {
    const wasOutput = pieces.at(-1)?.isOutput;
    const isOutput = beginsOutput[start] || (wasOutput === true && !lines[start].afterBlank);
    if (isOutput !== wasOutput) pieces.push({ start, isOutput });
  }
  return pieces;
}

function logitsOf(lines: Line[], model: Model): Float64Array {
  return model.plainLogits(lines.map(({ indent, content }) => `${indent}${content}\n`).join(""));
}

/** Whether no language but Text is likely enough. */
export function isUnsure(lines: Line[], model: Model, probability: number): boolean {
  const logits = logitsOf(lines, model).map((logit, label) => logit + model.manifest.bias[label]);
  const greatest = logits[indexOfBest(logits)];
  const odds = logits.map((logit) => Math.exp(logit - greatest));
  const least = probability * odds.reduce((sum, each) => sum + each);
  return odds.every((each, label) => label === model.names.text || each < least);
}

/** Those of the statements' `starts` where the best path changes its language. */
function likeliestCuts(lines: Line[], starts: number[], model: Model, settings: Segmenting): number[] {
  const { bias } = model.manifest;
  const best = Float64Array.from(bias);
  const began = new Int32Array(bias.length); // the statement at which each language's best path entered it
  const entries = starts.map((start, statement) => {
    const logits = logitsOf(lines.slice(start, starts[statement + 1]), model);
    const greatest = logits[indexOfBest(logits)];
    const cost = lines[start].afterBlank ? settings.split_cost_at_blank : settings.split_cost;
    const leaving = statement ? best[indexOfBest(best)] - cost : -Infinity;
    for (let label = 0; label < best.length; label++) {
      if (bias[label] + leaving > best[label]) {
        best[label] = bias[label] + leaving;
        began[label] = statement;
      }
      best[label] += Math.max(logits[label] - greatest, -settings.most_per_statement);
    }
    return began[indexOfBest(best)];
  });
  const cuts = [lines.length];
  for (let next = starts.length; next; next = entries[next - 1]) cuts.push(starts[entries[next - 1]]);
  return cuts.reverse();
}

/** Those between parts that clearly differ, each read as a whole. Code inside another language is part of it. */
function sureCuts(lines: Line[], cuts: number[], model: Model, settings: Segmenting): number[] {
  const { bias, languages } = model.manifest;
  const text = languages[model.names.text];
  const kept: { start: number; family: string }[] = [];
  let before: Float64Array = Float64Array.from(bias);
  const least = settings.split_margin + settings.split_margin_per_line * lines.length;
  for (const [part, start] of cuts.slice(0, -1).entries()) {
    const logits = logitsOf(lines.slice(start, cuts[part + 1]), model).map((logit, label) => logit + bias[label]);
    const [ours, theirs] = [indexOfBest(logits), indexOfBest(before)];
    const family = model.names.described[ours].parent || languages[ours];
    const margin = Math.min(logits[ours] - logits[theirs], before[theirs] - before[ours]);
    const last = kept.at(-1)?.family;
    if (kept.at(-2)?.family === family && family !== text && last !== text) kept.pop();
    else if (!kept.length || (family !== last && margin >= least)) kept.push({ start, family });
    before = logits;
  }
  return [...kept.map(({ start }) => start), lines.length];
}

export function languageCuts(lines: Line[], held: boolean[], model: Model, settings: Segmenting): number[] {
  const starts = statementStarts(lines, held, settings);
  const all = starts.length > 1 ? likeliestCuts(lines, starts, model, settings) : [0, lines.length];
  // A short part joins the one before it, or the next if it is the first.
  const inner = all.slice(1, -1).filter((cut, at) => Math.min(cut, all[at + 2] - cut) >= settings.fewest_lines);
  const cuts = [0, ...inner, lines.length];
  return cuts.length > 2 ? sureCuts(lines, cuts, model, settings) : cuts;
}
