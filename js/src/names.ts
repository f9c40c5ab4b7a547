/** What a model's languages, their files and their interpreters are called. */

import { HashlangError } from "./errors.js";
import type { Description, Manifest } from "./manifest.js";

type Listed = "aliases" | "interpreters" | "extensions" | "filenames";

export class Names {
  /** The label of prose and program output, or -1. */
  readonly text: number;
  readonly described: Partial<Description>[];
  /** For each label, the one that it is a dialect of, or else itself. */
  readonly roots: number[];
  readonly #languages: string[];
  readonly #indexes = new Map<Listed, Map<string, number[]>>();

  constructor({ languages, names }: Manifest) {
    this.#languages = languages;
    this.described = languages.map((language) => names[language] ?? {});
    this.roots = this.described.map(({ parent }, label) =>
      parent && languages.includes(parent) ? languages.indexOf(parent) : label,
    );
    this.text = languages.findIndex((language) => language.toLowerCase() === "text");
  }

  /** The label with this name or alias. */
  label(name: string): number {
    const folded = String(name).trim().toLowerCase();
    const isSpelt = (language: string) => [language, language.replaceAll(" ", "-")].includes(folded);
    let label = this.#languages.indexOf(name);
    if (label < 0) label = this.#index("aliases").get(folded)?.[0] ?? -1;
    if (label < 0) label = this.#languages.findIndex((language) => isSpelt(language.toLowerCase()));
    if (label < 0) throw new HashlangError(`Unknown language '${name}'. detector.languages lists the known ones.`);
    return label;
  }

  /** The file's whole name, or else its longest known ending, or else its last, and the labels that have it. */
  ofFile(path: string): { matched: string; labels: readonly number[] } {
    const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
    let [matched, labels] = [name, this.#index("filenames").get(name)];
    for (let dot = name.indexOf("."); !labels && dot >= 0; dot = name.indexOf(".", dot + 1)) {
      matched = name.slice(dot);
      labels = this.#index("extensions").get(matched);
    }
    return { matched, labels: labels ?? [] };
  }

  ofInterpreter(name: string, withoutVersion: string): readonly number[] {
    const index = this.#index("interpreters");
    return index.get(name) ?? index.get(withoutVersion) ?? [];
  }

  #index(key: Listed): Map<string, number[]> {
    let index = this.#indexes.get(key);
    if (index) return index;
    index = new Map();
    for (const [label, { [key]: names = [] }] of this.described.entries()) {
      for (const name of new Set(key === "interpreters" ? names : names.map((name) => name.toLowerCase()))) {
        index.set(name, [...(index.get(name) ?? []), label]);
      }
    }
    this.#indexes.set(key, index);
    return index;
  }
}
