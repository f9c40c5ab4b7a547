/** What a manifest must hold for segmenting. */

import { lackingIn, type Manifest, type Segmenting } from "../manifest.js";
import { invalid, listOf, number, object, pair, type RulesFor, SHARE, SIGN, whole } from "../rules.js";
import { beginsLike } from "./runs.js";

const SEGMENTING: RulesFor<Segmenting> = {
  line_gain: number(),
  language_gain: number(),
  line_bias: number(),
  most_per_line: number(0, 100),
  change_cost: number(),
  change_cost_at_blank: number(),
  indented_prose_cost: number(),
  split_cost: number(),
  split_cost_at_blank: number(),
  most_per_statement: number(),
  split_margin: number(),
  min_confidence: SHARE,
  line_characters: whole(1),
  least_for_comment: number(),
  comments: listOf(SIGN),
  prompts: listOf(SIGN),
  output_bonus: number(),
  output_characters: whole(1),
  outputs: listOf(SIGN),
  most_for_markup: number(),
  markups: listOf(SIGN),
  blocks: listOf(pair(SIGN)),
  strings: listOf(pair(SIGN)),
  prose_blocks: listOf(pair(SIGN)),
  least_beside_fence: number(),
  least_own_language: number(),
  fewest_lines: whole(1),
  least_evidence: number(),
  prose_per_line: number(),
  split_margin_per_line: number(),
  least_to_cut_a_file: number(),
};

/** How many columns of weights follow those of the languages. */
export const lineColumns = (manifest: Manifest) =>
  "segmenting" in manifest ? (manifest.format_version > 2 ? 5 : 1) : 0;

export function checkSegmenting({ format_version, segmenting, languages, names }: Manifest): void {
  const rules = Object.entries(SEGMENTING).filter(([key]) => !(key in lackingIn(format_version)));
  object(Object.fromEntries(rules))(segmenting, "segmenting");
  for (const key of ["outputs", "markups"] as const) {
    try {
      beginsLike((segmenting as Segmenting)[key]);
    } catch {
      throw invalid(`segmenting.${key}`, "are not all regular expressions");
    }
  }
  const isProse = new Set(languages.map((language) => names[language]?.type === "prose"));
  if (!languages.includes("Text") || isProse.size < 2) {
    throw invalid("segmenting", "needs the label Text, a label of the type prose, and one of another");
  }
}
