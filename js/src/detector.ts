import { decide, runnerUp } from "./deciding.js";
import { HashlangError } from "./errors.js";
import { loadModel } from "./loading.js";
import { Model } from "./model.js";
import type { Names } from "./names.js";
import { probabilitiesOf } from "./naming.js";
import type { Checked, DetectOptions, ExplainOptions, Options } from "./options.js";
import { check, DETECT_OPTIONS, EXPLAIN_OPTIONS, OPTIONS } from "./options.js";
import type { Detection, Explanation, Segment } from "./results.js";
import { findRuns } from "./segmenting/runs.js";
import type { ModelSource } from "./sources.js";
import { Places } from "./spans.js";
import { givenOffsets, head, isBinary, prepare } from "./text.js";

export const MAX_SEGMENT_CHARACTERS = 2_000_000;

export function needString(text: unknown): void {
  if (typeof text !== "string") throw new TypeError(`Expected the text as a string, not ${typeof text}.`);
}

/** For `fence` and `tag`. As methods, they would bring markdown-it into every bundle. */
export let namesOf: (detector: Detector) => Names;

/** Make one with `await Detector.load()`. Its calls are synchronous. */
export class Detector {
  readonly languages: readonly string[];
  readonly minConfidence: number;
  /** False for a model that was trained without prose. */
  readonly rejectsProse: boolean;
  readonly #model: Model;
  readonly #segmentingModel: Model | Error;

  static {
    namesOf = (detector) => detector.#model.names;
  }

  private constructor(model: Model, segmentingModel: Model | Error) {
    this.languages = Object.freeze([...model.manifest.languages]);
    this.minConfidence = model.manifest.min_confidence;
    this.rejectsProse = model.names.text >= 0;
    this.#model = model;
    this.#segmentingModel = segmentingModel;
  }

  /**
   * The shipped model, or the folder that `hashlang train --kind detector` wrote: its path, its URL, or its files'
   * bytes by name. Such a model only names the code that the shipped one finds, so `shipped` says where that is.
   */
  static async load(source?: ModelSource, { shipped }: { shipped?: ModelSource } = {}): Promise<Detector> {
    const open = async (from?: ModelSource) => new Model(await loadModel(from));
    const model = await open(source);
    // Only `segment` needs it, so only that fails without it.
    return new Detector(model, model.manifest.segmenting ? model : await open(shipped).catch((error) => error));
  }

  /** The language of `text`, with the likeliest candidates. */
  detect(text: string, options?: DetectOptions): Detection {
    needString(text);
    return this.#detect(text, check(options, DETECT_OPTIONS, this.#model.names)).detection;
  }

  /** The detection, and how much each piece speaks for its first candidate against the next, or `against`. */
  explain(text: string, options?: ExplainOptions): Explanation {
    needString(text);
    const { names, manifest } = this.#model;
    const checked = check(options, EXPLAIN_OPTIONS, names);
    const against = options?.against == null ? null : names.label(options.against);
    const { detection, prepared, probabilities } = this.#detect(text, checked);
    if (!probabilities) return { detection, runnerUp: null, spans: [], read: [] };

    const answer = this.languages.indexOf(detection.candidates[0].language);
    const rival = against === null || against === answer ? runnerUp(probabilities, answer, checked.allowed) : against;
    const { evidence, read } = this.#model.evidence(prepared, answer, rival);
    const given = head(text, manifest.reading.given_characters);
    const places = new Places(given, prepared, givenOffsets(given, manifest.reading));
    return { detection, runnerUp: this.languages[rival], spans: places.spans(evidence), read: places.asGiven(read) };
  }

  /** `text` as runs of whole lines, each prose or code. Over `MAX_SEGMENT_CHARACTERS` it is refused. */
  segment(text: string, options?: Options): Segment[] {
    needString(text);
    const checked = check(options, OPTIONS, this.#model.names);
    if (head(text, MAX_SEGMENT_CHARACTERS).length < text.length) {
      const limit = MAX_SEGMENT_CHARACTERS.toLocaleString("en");
      throw new HashlangError(`The text has over ${limit} characters. Segment it in parts.`);
    }
    if (!(this.#segmentingModel instanceof Model)) {
      const why = `Segmenting needs the shipped model too, or its place as { shipped }. ${this.#segmentingModel.message}`;
      throw new HashlangError(why, { cause: this.#segmentingModel });
    }
    checked.minConfidence ??= this.#model.manifest.segmenting?.min_confidence ?? null;
    return Array.from(findRuns(text, this.#segmentingModel), ({ start, end, code, chanceOfProse = 0 }) => {
      if (!code) return { start, end, kind: "prose", language: null, tag: null, confidence: chanceOfProse };
      const { language, tag, confidence } = this.#detect(text.slice(...code), checked).detection;
      return { start, end, kind: "code", language, tag, confidence };
    });
  }

  #detect(text: string, options: Checked): { detection: Detection; prepared: string; probabilities?: Float64Array } {
    const { reading } = this.#model.manifest;
    const prepared = prepare(text, reading);
    if (!prepared || isBinary(prepared, reading)) {
      const reason = prepared ? "binary" : "empty";
      return { detection: { language: null, confidence: 0, candidates: [], reason, tag: null }, prepared };
    }
    const probabilities = probabilitiesOf(prepared, options.filename, this.#model);
    return { detection: decide(probabilities, options, this.#model), prepared, probabilities };
  }
}
