// The table against the real packages. Pygments' column is checked in tests/detector/test_highlighters.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HashlangError, HIGHLIGHTERS, tagFor } from "hashlang";
import hljs from "highlight.js";
import Prism from "prismjs";
import loadPrismLanguages from "prismjs/components/index.js";
import prismComponents from "prismjs/components.js";
import { bundledLanguagesInfo, createHighlighter } from "shiki";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));
const { languages } = read("../../hashlang/detector/highlighters.json");
const { names } = read("../../hashlang/detector/shipped/model.json");
const { namesakes, renamed } = read("../../tests/highlighter_names.json");
const plain = (name) => name.toLowerCase().replace(/[^a-z0-9+#*]/g, "");

const shiki = await createHighlighter({ themes: ["nord"], langs: [] });
const { meta: _, ...prismLanguages } = prismComponents.languages;
const PACKAGES = {
  "highlight.js": {
    grammars: hljs.listLanguages().map((id) => [id, hljs.getLanguage(id).name, hljs.getLanguage(id).aliases]),
    highlight: (code, language) => hljs.highlight(code, { language }).value,
  },
  shiki: {
    grammars: [["text"], ...bundledLanguagesInfo.map(({ id, name, aliases }) => [id, name, aliases])],
    async highlight(code, lang) {
      await shiki.loadLanguage(lang);
      return shiki.codeToHtml(code, { lang, theme: "nord" });
    },
  },
  prism: {
    grammars: [["text"], ...Object.entries(prismLanguages).map(([id, { title, alias }]) => [id, title, alias])],
    highlight(code, language) {
      if (!Prism.languages[language]) loadPrismLanguages([language]);
      return Prism.highlight(code, Prism.languages[language], language);
    },
  },
};

for (const [highlighter, { grammars, highlight }] of Object.entries(PACKAGES)) {
  const spellings = grammars.map((grammar) => grammar.flat().filter(Boolean));
  const grammarsOf = (language) => {
    const own = [language, ...names[language].aliases].map(plain);
    const found = spellings.filter((grammar) => grammar.some((name) => own.includes(plain(name))));
    return found.filter(([id]) => !namesakes[language]?.[highlighter]?.includes(id));
  };

  test(`${highlighter} highlights with every name`, async () => {
    const tags = new Set(Object.keys(languages).map((language) => tagFor(language, highlighter)));
    assert.ok(tags.size > 80);
    for (const tag of tags) if (tag) assert.match(await highlight("q", tag), /q/, tag);
  });

  test(`${highlighter}'s grammar is that of the language, and none is missed`, () => {
    const wrong = Object.keys(names).filter((language) => {
      const [tag, found] = [tagFor(language, highlighter), grammarsOf(language).flat()];
      return tag ? !found.includes(tag) && !renamed[language]?.includes(tag) : found.length;
    });
    assert.deepEqual(wrong, []);
  });
}

test("a result, a name in any case and a grammar's name all find the row", () => {
  assert.deepEqual(HIGHLIGHTERS, [...Object.keys(PACKAGES), "pygments"]);
  for (const given of ["Batchfile", "BATCHFILE", "bat", { language: "dos-script", tag: "bat" }]) {
    assert.equal(tagFor(given, "prism"), "batch");
  }
  for (const given of [null, "", "constructor", { language: null, tag: null }])
    assert.equal(tagFor(given, "shiki"), null);
  assert.throws(() => tagFor("C", "rouge"), HashlangError);
});
