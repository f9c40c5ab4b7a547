/** `fence` and `tag`, with the same results as in Python. */

import { Detector, MAX_SEGMENT_CHARACTERS, namesOf, needString } from "../detector.js";
import { HashlangError } from "../errors.js";
import { type Highlighter, tagFor } from "../highlighters.js";
import { check, OPTIONS, type Options } from "../options.js";
import { head } from "../text.js";
import { TooComplex } from "./dialects.js";
import { type CodeFinder, fenceMessage } from "./fencing.js";
import { readPage } from "./reading.js";
import { type Tagger, withTags } from "./tagging.js";
import { Vocabulary } from "./vocabulary.js";

export interface FenceOptions extends Options {
  /** Write only tags that this highlighter knows. */
  highlighter?: Highlighter | null;
  /** The tag where there is no answer, such as "text". */
  fallback?: string | null;
}

export interface TagOptions extends FenceOptions {
  /** Read the text as MDX, which has neither indented code nor HTML blocks. */
  mdx?: boolean;
}

type Given<Own> = Own & { detector?: Detector };

const TAG_MIN_CONFIDENCE = 0.9; // a wrong tag is worse than none
const CANDIDATES = 20; // context never lifts a less likely one to the top
const MAX_FENCES = 20_000;
const vocabularies = new WeakMap<Detector, Vocabulary>();
let loading: Promise<Detector> | undefined;

export function shipped(): Promise<Detector> {
  loading ??= Detector.load().catch((error) => {
    loading = undefined; // so that the next call tries again
    throw error;
  });
  return loading;
}

/** Checks the options, so that a mistake shows also on a text without code. */
function vocabularyFor(detector: Detector, options: FenceOptions, more: string[] = []): Vocabulary {
  check(options, [...OPTIONS, "detector", "highlighter", "fallback", ...more], namesOf(detector));
  if (options.highlighter != null) tagFor(null, options.highlighter);
  if (options.fallback != null && !/^[A-Za-z0-9][\w+#.-]*$/.test(options.fallback)) {
    throw new HashlangError(`The fallback '${options.fallback}' is not one plain word such as text.`);
  }
  const words = vocabularies.get(detector) ?? new Vocabulary(detector.languages, namesOf(detector));
  vocabularies.set(detector, words);
  return words;
}

/**
 * `text` with its unfenced code fenced and tagged. Only whole lines are added, and a second call adds none.
 * With a `detector` the answer comes at once. Without, the shipped model is loaded first.
 */
export function fence(text: string, options: FenceOptions & { detector: Detector }): string;
export function fence(text: string, options?: FenceOptions): Promise<string>;
export function fence(text: string, options: Given<FenceOptions> = {}): string | Promise<string> {
  const { detector, highlighter, fallback, ...narrowing } = options;
  if (!detector) return shipped().then((detector) => fence(text, { ...options, detector }));
  needString(text);
  const words = vocabularyFor(detector, options);
  if (head(text, MAX_SEGMENT_CHARACTERS).length < text.length) {
    throw new HashlangError(`Has more than ${MAX_SEGMENT_CHARACTERS.toLocaleString("en")} characters. Split it.`);
  }
  const written = (language: string | null, code: string) =>
    words.tagToWrite(language, code, highlighter) ?? fallback ?? "";
  const finder: CodeFinder = {
    stretches: (message) =>
      detector
        .segment(message, narrowing)
        .filter(({ kind }) => kind === "code")
        .map(({ start, end, language }) => [start, end, written(language, message.slice(start, end))]),
    tagOf: (code) => written(detector.detect(code, narrowing).language, code),
  };
  return unlessTooComplex(text, () => fenceMessage(text, finder));
}

/** A renderer must get a text back, whatever its users post. */
function unlessTooComplex(text: string, change: () => string): string {
  try {
    return change();
  } catch (error) {
    if (error instanceof TooComplex) return text;
    throw error;
  }
}

/** @internal Its types would lead to markdown-it's, which users lack. */
export function taggerFor(detector: Detector, options: FenceOptions, moreOptions: string[] = []): Tagger {
  const words = vocabularyFor(detector, options, moreOptions);
  const { only, exclude, highlighter, minConfidence } = options;
  return {
    words,
    minConfidence: minConfidence ?? TAG_MIN_CONFIDENCE,
    detect: (code) => detector.detect(code, { only, exclude, minConfidence: 0, top: CANDIDATES }),
    tagOf: (language, code) => words.tagToWrite(language, code, highlighter),
  };
}

/** Markdown with a tag on each bare fence whose language is sure. If its fences do not pair up, it comes back as it is. */
export function tag(text: string, options: TagOptions & { detector: Detector }): string;
export function tag(text: string, options?: TagOptions): Promise<string>;
export function tag(text: string, options: Given<TagOptions> = {}): string | Promise<string> {
  const { detector, fallback, mdx } = options;
  if (!detector) return shipped().then((detector) => tag(text, { ...options, detector }));
  needString(text);
  const tagger = taggerFor(detector, options, ["mdx"]);
  const markers = text.match(/(?:```|~~~)[^\r\n]*/g)?.length;
  if (!markers || markers > 2 * MAX_FENCES) return text;
  return unlessTooComplex(text, () => withTags(readPage(text, mdx), tagger, fallback ?? ""));
}
