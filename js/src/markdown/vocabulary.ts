/** From a language to the tag that is written, and from a tag that was written to its language. */

import { HIGHLIGHTERS, type Highlighter, tagFor } from "../highlighters.js";
import type { Names } from "../names.js";

// Under their tags, sites show a diagram in place of the code.
const DRAWN = ["Mermaid", "PlantUML", "Graphviz (DOT)"];

/** Any list of paths is a valid ignore list, and a literal that is assigned to a name is no JSON. */
function onlyResembles(language: string, code: string): boolean {
  if (language === "JSON") return /^[ \t-\r]*[A-Za-z_$][\w.$ [\]'"]*[:+]?=/.test(code);
  return language === "Ignore List" && !/\*|(?:^|\n)[!#]/.test(code);
}

export class Vocabulary {
  readonly #tags: Map<string, string>;
  readonly #languages = new Map<string, string>();
  readonly programming: Set<string>;

  constructor(languages: readonly string[], { described }: Names) {
    const tags = languages.map((name, at) => described[at].tag ?? name.toLowerCase());
    this.#tags = new Map(languages.map((name, at) => [name, tags[at]]));
    this.programming = new Set(languages.filter((_, at) => (described[at].type ?? "programming") === "programming"));
    // Each later kind of word goes before the earlier ones.
    const spellings = [
      ...HIGHLIGHTERS.map((highlighter) => (name: string) => [tagFor(name, highlighter)]),
      (name: string, at: number) => [...(described[at].aliases ?? []), name.toLowerCase()],
      (_: string, at: number) => [tags[at]],
    ];
    for (const wordsOf of spellings) {
      for (const [at, name] of languages.entries()) {
        for (const word of wordsOf(name, at)) if (word) this.#languages.set(word, name);
      }
    }
  }

  tagToWrite(language: string | null, code: string, highlighter?: Highlighter | null): string | null {
    if (!language || DRAWN.includes(language) || onlyResembles(language, code)) return null;
    return highlighter ? tagFor(language, highlighter) : (this.#tags.get(language) ?? null);
  }

  languageOf(info: string): string | undefined {
    return this.#languages.get(/^\{?[ \t]*\.?([\w+#-]*)/.exec(info)?.[1].toLowerCase() ?? "");
  }
}
