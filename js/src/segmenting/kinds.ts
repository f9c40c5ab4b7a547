/** Which lines are code: the best path through their scores, with a cost for each change. */

import type { Segmenting } from "../manifest.js";
import type { Model } from "../model.js";
import { head } from "../text.js";
import type { Line } from "./lines.js";

/** In logits: for the line's being code, and for its being before some code, its first or last line, or after it. */
export interface Evidence {
  score: number;
  before: number;
  first: number;
  last: number;
  after: number;
}

export function evidenceOf({ indent, content }: Line, beginsOutput: boolean, model: Model, settings: Segmenting) {
  const { totals, manifest, names } = model;
  const data = model.encode(`${head(indent + content, settings.line_characters)}\n`);
  const size = model.addUp(data, [[0, data.length]]);
  const scale = model.scale(size);
  let code = -Infinity;
  let prose = -Infinity;
  for (let label = 0; label < manifest.bias.length; label++) {
    const logit = totals[label] * scale + manifest.bias[label];
    if (names.described[label].type === "prose") prose = Math.max(prose, logit);
    else code = Math.max(code, logit);
  }
  // Format 2 has only the first of these columns.
  const column = (at: number) =>
    (((totals[manifest.bias.length + at] ?? 0) * manifest.step) / Math.sqrt(size)) * settings.line_gain;
  const bonus = beginsOutput ? settings.output_bonus : 0;
  const raw = column(0) + (code - prose) * settings.language_gain + settings.line_bias + bonus;
  const score = Math.min(Math.max(raw, -settings.most_per_line), settings.most_per_line);
  return { score, before: column(1), first: column(2), last: column(3), after: column(4) } satisfies Evidence;
}

/** An infinite score makes its line code. */
export function codeLines(lines: Line[], scores: number[], evidence: Evidence[], settings: Segmenting): boolean[] {
  // A change is cheaper after a line such as "It prints:", and dearer after one that opens a bracket.
  const costs = lines.map(({ afterBlank, indent }, at) => {
    const cost = afterBlank ? settings.change_cost_at_blank : settings.change_cost;
    const extra = indent.length > lines[0].indent.length ? settings.indented_prose_cost : 0;
    const [above, own] = [evidence[at - 1], evidence[at]];
    return {
      intoCode: Math.max(cost - (at && above.before + own.first), 0),
      intoProse: Math.max(cost + extra - (at && above.last + own.after), 0),
    };
  });

  // Of the best path that ends in code over the best that ends in prose, before each line and after the last.
  const leads = [0];
  for (const [at, { intoCode, intoProse }] of costs.entries()) {
    leads.push(Math.min(Math.max(leads[at], -intoCode), intoProse) + scores[at]);
  }
  const isCode = lines.map(() => leads[lines.length] > 0);
  for (let at = lines.length - 1; at > 0; at--) {
    isCode[at - 1] = leads[at] > (isCode[at] ? -costs[at].intoCode : costs[at].intoProse);
  }
  return isCode;
}

export const total = (scores: number[]) => scores.reduce((sum, score) => sum + score, 0);

/** A message has words before or after its code. In a source file, a few lines among the code only read so. */
export function mayBeAFile(lines: Line[], scores: number[], isCode: boolean[], settings: Segmenting): boolean {
  const code = scores.filter((_, at) => isCode[at]);
  if (!code.length || total(code) < settings.least_evidence) return false;
  const doubts = scores.map((score, at) => (isCode[at] || !/\p{L}/u.test(lines[at].content) ? 0 : Math.max(-score, 0)));
  const atEdges = total(doubts.slice(0, isCode.indexOf(true))) + total(doubts.slice(isCode.lastIndexOf(true) + 1));
  return atEdges < settings.least_evidence && total(doubts) < settings.prose_per_line * code.length;
}

export function chanceOfProse(scores: number[]): number {
  return 1 / (1 + Math.exp(total(scores) / scores.length));
}
