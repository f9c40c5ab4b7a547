/** What a model must hold, by the rules of Python's manifest_rules.py. Checksums show that it is whole, not that it makes sense. */

import type { StoredModel } from "./loading.js";
import type { Description, Manifest, Naming, Reading, Windows } from "./manifest.js";
import type { RulesFor } from "./rules.js";
import {
  byName,
  checkKeys,
  invalid,
  listOf,
  matching,
  maybe,
  number,
  object,
  pair,
  SHARE,
  SIGN,
  TEXT,
  value,
  whole,
} from "./rules.js";
import { checkSegmenting, lineColumns } from "./segmenting/checking.js";

const MOST_BITS = 24;
const MOST_BAG_BYTES = 60_000;
const PAD_BYTES = 3;

const DESCRIPTION: RulesFor<Description> = {
  tag: matching(/^[^\s`]+$/, "one word"),
  aliases: listOf(TEXT),
  type: maybe(TEXT),
  parent: maybe(value("a text or null", (given) => given === null || typeof given === "string")),
  interpreters: maybe(listOf(TEXT)),
  extensions: maybe(listOf(TEXT)),
  filenames: maybe(listOf(TEXT)),
};

const READING: RulesFor<Reading> = {
  given_characters: whole(1),
  characters: whole(1),
  as_typed: value("true", (given) => given === true),
  binary_probe: whole(0),
  most_control_share: SHARE,
};

const WINDOWS: RulesFor<Windows> = {
  whole_bytes: whole(1, MOST_BAG_BYTES),
  count: whole(2, 1000),
  size: whole(1),
  line_slack: whole(0),
  shortest_banner: whole(0),
  shortest_code: whole(0),
  block_comments: listOf(pair(SIGN)),
  line_comments: listOf(SIGN),
  lone_signs: listOf(SIGN),
};

const LONG_STRINGS = object({ signs: listOf(SIGN), name_logit: number(0, 100) });

const NAMING: RulesFor<Naming> = {
  relatives: value("true or false", (given) => typeof given === "boolean"),
  remainder: number(1e-6, 1),
  sure: SHARE,
  usual: byName(TEXT),
  hosts: listOf(TEXT),
  host_signs: listOf(SIGN),
};

export function checkManifest(manifest: Manifest): void {
  checkKeys(manifest, { format_version: whole(1), languages: listOf(TEXT, 2) });
  const { languages, sharpness, windows } = manifest;
  if (new Set(languages).size < languages.length) throw invalid("languages", "name one twice");
  const columns = languages.length + lineColumns(manifest);
  checkKeys(manifest, {
    unknown: maybe(value("one of its languages", (given) => languages.includes(given as string))),
    names: byName(object({ ...DESCRIPTION, extension: maybe(TEXT) })),
    min_confidence: SHARE,
    reading: object(READING),
    deciding: object({ surely_prose: SHARE, ruled_out_remainder: SHARE, name_logit: number(0, 100) }),
    bits: whole(1, MOST_BITS),
    columns: whole(columns, columns),
    bias: listOf(number(), languages.length, languages.length),
    step: number(1e-6),
    sharpness: listOf(pair(number(0), number(1e-6)), 1),
    shebang: object({ logit: number(0), characters: whole(0) }),
    windows: object(WINDOWS),
    files: object({ "counts.bin": TEXT, "gaps.bin": TEXT, "weights.bin": TEXT }),
  });
  if (sharpness.some(([size], at) => at && size <= sharpness[at - 1][0])) {
    throw invalid("sharpness", "has sizes that do not rise");
  }
  if (windows.size > windows.whole_bytes) throw invalid("windows.size", "is larger than windows.whole_bytes");
  if (windows.count * (windows.size + 2 * windows.line_slack + PAD_BYTES) > MOST_BAG_BYTES) {
    throw invalid("windows", `add up to more than ${MOST_BAG_BYTES} bytes`);
  }
  checkKeys(manifest, {
    long_strings: manifest.format_version === 3 ? LONG_STRINGS : maybe(LONG_STRINGS),
    naming: maybe(object(NAMING)),
  });
  if ("segmenting" in manifest) checkSegmenting(manifest);
}

export function checkTable({ manifest: { bits, columns }, counts, gaps, weights }: StoredModel): void {
  let fits = counts.length === 2 ** bits && gaps.length === weights.length;
  let entry = 0;
  for (let bucket = 0; fits && bucket < counts.length; bucket++) {
    let column = 0;
    for (const end = entry + counts[bucket]; entry < end; entry++) column += gaps[entry] ?? columns;
    fits = column < columns;
  }
  if (!fits || entry !== gaps.length) throw invalid("weights", "do not fit its manifest");
}
