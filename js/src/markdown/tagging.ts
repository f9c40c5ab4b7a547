/** Choosing a tag for each of a page's untagged fences, in the light of the others, as hashlang/markdown/tagging.py does. */

import type { Candidate, Detection } from "../results.js";
import { isNotebook } from "./markup.js";
import { firstUnpaired, isUnderline } from "./pairing.js";
import type { Block, Page } from "./reading.js";
import type { Vocabulary } from "./vocabulary.js";

const STRENGTH = 20; // one other fence that is surely in a language adds this much to its odds' factor
const DOUBT = 2; // another fence counts by its probability to this power
const MOST_FENCES = 30; // more of one language add nothing
const PROMPT = /^[ \t-\r]*(?:\([\w.-]+\) (?:[^ \t-\r]+ )?)?[$%] +[\w./~]/;
const SHELLS = ["Shell", "Tcsh", "fish"];
// Besides Unix shells: languages that have prompts, or comments that look like one.
const MAY_OPEN_WITH_PROMPT = ["PowerShell", "Erlang", "MATLAB", "Oz", "PostScript", "Prolog", "TeX"];

export interface Tagger {
  words: Vocabulary;
  minConfidence: number;
  detect(code: string): Detection;
  tagOf(language: string, code: string): string | null;
}

/** Not if its fences are in doubt, or if a tag would make them cells that run. */
export function mayBeTagged(page: Page): boolean {
  const isSafe = firstUnpaired(page) === page.lines.length && !page.fences.some((fence) => isUnderline(page, fence));
  return isSafe && !isNotebook(page);
}

export function withTags(page: Page, tagger: Tagger, fallback: string): string {
  const lines = [...page.lines];
  if (mayBeTagged(page)) {
    const tags = choose(page.fences, tagger);
    for (const { first, marker, info, content } of page.fences) {
      if (!info) lines[first] = lines[first].replace(marker, () => marker + (tags.get(content) ?? fallback));
    }
  }
  return page.mark + lines.map((line, at) => line + page.lineEnds[at]).join("");
}

/** By code. New tags become context until no more follow, so that a second run finds nothing to add. */
export function choose(fences: Pick<Block, "info" | "content">[], tagger: Tagger): Map<string, string> {
  const { words } = tagger;
  // Shell, data formats and output appear on any page, so a page says nothing about them.
  const isMovable = (name: string) => words.programming.has(name) && !SHELLS.includes(name) && name !== "Text";
  // Copies of a fence do not vouch for each other.
  const pending = new Map<string, Detection>();
  const known = new Map<string, Set<string>>();
  const learn = (code: string, language?: string) =>
    language && known.set(language, (known.get(language) ?? new Set<string>()).add(code));
  for (const { info, content } of fences) {
    if (info) learn(content, words.languageOf(info));
    else if (!pending.has(content)) pending.set(content, tagger.detect(content));
  }

  const tags = new Map<string, string>();
  for (let before = -1; before < tags.size; ) {
    before = tags.size;
    const seen = new Map(Array.from(known, ([language, codes]) => [language, codes.size]));
    for (const { candidates } of pending.values()) {
      for (const { language, probability } of candidates) {
        seen.set(language, (seen.get(language) ?? 0) + probability ** DOUBT);
      }
    }
    for (const [code, { reason, candidates }] of pending) {
      if (reason !== "ok" && reason !== "unsure") continue;
      const { language, probability } = bestInContext(candidates, seen, isMovable);
      const tag = probability >= tagger.minConfidence && isAnswer(language, code) && tagger.tagOf(language, code);
      if (!tag) continue;
      tags.set(code, tag);
      learn(code, words.languageOf(tag));
      pending.delete(code);
    }
  }
  return tags;
}

/** What is not movable keeps its probability. */
function bestInContext(guesses: Candidate[], seen: Map<string, number>, isMovable: (name: string) => boolean) {
  const raised = ({ language, probability }: Candidate) =>
    probability * (1 + STRENGTH * Math.min(Math.max((seen.get(language) ?? 0) - probability ** DOUBT, 0), MOST_FENCES));
  const movable = guesses.filter(({ language }) => isMovable(language));
  const total = (of: (guess: Candidate) => number) => movable.reduce((sum, guess) => sum + of(guess), 0);
  const scale = total((guess) => guess.probability) / (total(raised) || 1);
  return guesses
    .map((guess) => (isMovable(guess.language) ? { ...guess, probability: raised(guess) * scale } : guess))
    .reduce((best, guess) => (guess.probability > best.probability ? guess : best));
}

function isAnswer(language: string, code: string): boolean {
  if (language.toLowerCase() === "text" || language === "Other") return false;
  // After a shell prompt, another language is only a command's argument or output.
  return SHELLS.includes(language) || MAY_OPEN_WITH_PROMPT.includes(language) || !PROMPT.test(code);
}
