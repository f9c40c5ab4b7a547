/** From a text to its runs of prose and of code. */

import { HashlangError } from "../errors.js";
import { lackingIn, type Segmenting } from "../manifest.js";
import type { Model } from "../model.js";
import type { Range } from "../results.js";
import { head } from "../text.js";
import { findBlocks } from "./blocks.js";
import { chanceOfProse, codeLines, evidenceOf, mayBeAFile, total } from "./kinds.js";
import { isUnsure, languageCuts, outputPieces } from "./languages.js";
import { type Line, linesOf, startsWithAny } from "./lines.js";

export interface Run {
  start: number;
  end: number;
  /** What to detect the language of: the run without a fence's markers, and nothing of a program's output. */
  code?: Range;
  chanceOfProse?: number;
}

/** A model may escape any punctuation, which the flag `u` allows only by number. */
export function beginsLike(patterns: string[]): RegExp {
  const source = patterns.join("|").replace(/\\(.)/g, (_, sign) => `\\u{${sign.charCodeAt(0).toString(16)}}`);
  return new RegExp(`^(?:${source})`, "u");
}

export function* findRuns(text: string, model: Model): Generator<Run> {
  const { segmenting } = model.manifest;
  if (!segmenting) throw new HashlangError("The package's model was not trained for segmenting. Install it again.");
  const settings = { ...segmenting, ...lackingIn(model.manifest.format_version) };
  const lines = linesOf(text);
  const output = beginsLike(settings.outputs);
  const beginsOutput = lines.map(({ content }) => output.test(head(content, settings.output_characters)));
  const looksLikeCode = lines.map(() => false);
  const markup = beginsLike(settings.markups);
  // Straight after code, a table is that code's output.
  const isMarkup = ({ indent, content, afterBlank }: Line, at: number) =>
    !indent && (afterBlank || !looksLikeCode[at - 1]) && markup.test(head(content, settings.output_characters));
  const evidence = lines.map((line, at) => evidenceOf(line, beginsOutput[at], model, settings));
  const ownScores = lines.map((line, at) => {
    if (!line.content) return 0;
    const { score } = evidence[at];
    if (isMarkup(line, at)) return Math.min(score, settings.most_for_markup);
    if (startsWithAny(line.content, settings.comments)) return Math.max(score, settings.least_for_comment);
    looksLikeCode[at] = score > 0;
    return score;
  });

  const scores = [...ownScores];
  const held = lines.map(() => false);
  const fenceOf = lines.map(() => -1);
  // A fence is code, but says nothing about its neighbours.
  const scoreIn = { fence: 0, code: Infinity, prose: -settings.most_per_line };
  for (const { first, last, kind } of findBlocks(lines, looksLikeCode, settings)) {
    held.fill(true, first + 1, last + 1);
    scores.fill(scoreIn[kind], first, last + 1);
    if (kind === "fence") fenceOf.fill(first, first, last + 1);
  }

  const isCode = codeLines(lines, scores, evidence, settings);
  const hasFence = fenceOf.some((at) => at >= 0);
  const isFile = !hasFence && mayBeAFile(lines, scores, isCode, settings);
  if (isFile && isWhole(lines, held, looksLikeCode, beginsOutput, model, settings)) {
    const [start, end] = [lines[0].start, lines[lines.length - 1].end];
    return yield { start, end, code: [start, end] };
  }

  // Without a fence only the first run is in doubt, as the others have paid for the change from prose.
  const [counted, least] = hasFence ? [ownScores, settings.least_beside_fence] : [scores, settings.least_evidence];
  for (const [first, past] of stretches(isCode, fenceOf).slice(0, hasFence ? undefined : 1)) {
    if (isCode[first] && total(counted.slice(first, past)) < least) {
      isCode.fill(false, first, past);
      scores.fill(0, first, past);
    }
  }

  for (const [first, past] of stretches(isCode, fenceOf)) {
    const isFence = fenceOf[first] >= 0;
    const run = lines.slice(first, past);
    const whole = { start: run[0].start, end: run[run.length - 1].end };
    if (isFence) yield { ...whole, code: [run[0].end, run[run.length - 1].start] };
    else if (!isCode[first]) yield { ...whole, chanceOfProse: chanceOfProse(scores.slice(first, past)) };
    else if (startsWithAny(run[0].content, settings.prompts)) yield { ...whole, code: [whole.start, whole.end] };
    else yield* splitCode(run, held.slice(first, past), beginsOutput.slice(first, past), model, settings);
  }
}

/** Each fence, and each longest run of prose or code between them. */
function stretches(isCode: boolean[], fenceOf: number[]): Range[] {
  const found: Range[] = [];
  for (let first = 0, past = 0; first < isCode.length; first = past) {
    while (fenceOf[past] === fenceOf[first] && (fenceOf[first] >= 0 || isCode[past] === isCode[first])) past++;
    found.push([first, past]);
  }
  return found;
}

/** A text without words is in one language, unless it has output or another follows on sure code. */
function isWhole(
  lines: Line[],
  held: boolean[],
  looksLikeCode: boolean[],
  beginsOutput: boolean[],
  model: Model,
  settings: Segmenting,
): boolean {
  const hasOutput = outputPieces(lines, held, beginsOutput, settings).some(({ isOutput }) => isOutput);
  if (hasOutput || isUnsure(lines, model, settings.least_own_language)) return false;
  const cuts = languageCuts(lines, held, model, settings);
  const parts = cuts.slice(1).map((cut, part): Range => [cuts[part], cut]);
  // Many languages share their comments, so those make no part of their own.
  const isPlain = looksLikeCode.map((code, at) => code && !held[at]);
  const isSlight = (part: Range) => isPlain.slice(...part).filter(Boolean).length < settings.fewest_lines;
  if (parts.length === 1 || parts.some(isSlight)) return true;
  return parts.slice(0, -1).some((part) => isUnsure(lines.slice(...part), model, settings.least_to_cut_a_file));
}

function* splitCode(
  lines: Line[],
  held: boolean[],
  beginsOutput: boolean[],
  model: Model,
  settings: Segmenting,
): Generator<Run> {
  const pieces = outputPieces(lines, held, beginsOutput, settings);
  const parts = pieces.flatMap(({ start: first, isOutput }, at) => {
    const past = pieces[at + 1]?.start;
    const own = lines.slice(first, past);
    const cuts = isOutput ? [0, own.length] : languageCuts(own, held.slice(first, past), model, settings);
    return cuts.slice(1).map((cut, part) => ({ own: own.slice(cuts[part], cut), isOutput }));
  });
  // Traces and logs have many lines that no pattern knows, so neighbours without a language are one output.
  const joins = parts.map(
    ({ own, isOutput }) => isOutput || (parts.length > 1 && isUnsure(own, model, settings.least_own_language)),
  );
  for (let first = 0, last = 0; first < parts.length; first = ++last) {
    while (joins[last] && joins[last + 1]) last++;
    const [start, { end }] = [parts[first].own[0].start, parts[last].own.at(-1) as Line];
    yield { start, end, code: parts[first].isOutput || last > first ? [0, 0] : [start, end] };
  }
}
