/** Which lines of a page are Markdown that a new fence would break. */

import { type Page, stripped } from "./reading.js";

const INLINE = /\]\(|^ {0,3}(?:>|\[[^\]]+\]: )|<(?:!--|img|\/?details|summary)|^\$\$/i;
// How a page's own layout begins: HTML that sites show, components, and templates.
const LAYOUT =
  /^[ \t]*(?:<\/?(?:a|aside|blockquote|br|center|div|figure|h[1-6]|iframe|ol|p|section|span|style|table|ul|video|[A-Z][A-Za-z.]*)(?:[ />]|$)|\{[{%:])/;
const MDX_OPENING = /^(?:import|export) /;
// Markdown reads these as list items and quotes, but they are YAML or Python's prompt.
const ONLY_LOOKS_SO = /^[ \t]*(?:- [a-z_-]+:(?: |$)|>>> )/;
const TAG = /<(\/?)([a-z][a-z0-9]*)/g;
// How Jupytext and Livebook mark their pages.
const NOTEBOOK_SIGNS: Record<string, RegExp | undefined> = {
  metadata: /^[ \t]*["']?jupyte(?:r|xt)["']?:[ \t]*(?:\{|$)/,
  hidden: /^<!-- (?:livebook:|#(?:region|raw|markdown|md)[ \t])/,
};

/** On such a page, a tag makes a fence a cell that runs. */
export function isNotebook({ lines, blocks }: Page): boolean {
  return blocks.some((block, at) => block && NOTEBOOK_SIGNS[block.kind]?.test(lines[at]));
}

/** The more Markdown an author has shown that they write, the more is taken to be meant as such. */
export class Markup {
  readonly #page: Page;
  readonly #hasFences: boolean;
  readonly #hasHeadings: boolean;
  readonly #firstProse: number;
  readonly #inCodeSpan: Set<number>;
  readonly #opened = new Set<string>();

  constructor(page: Page, hasFences: boolean, prose: number[]) {
    this.#page = page;
    this.#hasFences = hasFences;
    this.#hasHeadings = prose.some((at) => /^#{1,6} /.test(page.lines[at]));
    this.#firstProse = prose.find((at) => stripped(page.lines[at])) ?? page.lines.length;
    this.#inCodeSpan = new Set(codeSpans(page));
    for (const at of prose.filter((at) => ["html", "component"].includes(page.blocks[at]?.kind ?? ""))) {
      for (const [, closes, name] of page.lines[at].toLowerCase().matchAll(TAG)) if (!closes) this.#opened.add(name);
    }
  }

  /** The pieces of some code between the page's hidden comments and the tags that close the page's elements. */
  withoutOwnHtml(numbers: number[]): number[][] {
    const { lines, blocks } = this.#page;
    const [own, openedHere] = [new Set<number>(), new Set<string>()];
    for (const at of numbers) {
      for (const [, closes, name] of lines[at].toLowerCase().matchAll(TAG)) {
        if (!closes) openedHere.add(name);
        else if (this.#opened.has(name) && !openedHere.has(name)) own.add(at);
      }
    }
    const isComment = (at: number) => blocks[at]?.kind === "hidden" && lines[blocks[at].first].startsWith("<!--");
    const isMarkup = numbers.some((at) => !own.has(at) && !isComment(at) && /^[ \t]*<\/?[a-z]/i.test(lines[at]));
    const pieces: number[][] = [[]];
    for (const at of numbers) {
      if (own.has(at) || (!isMarkup && isComment(at))) pieces.push([]);
      else if (stripped(lines[at])) pieces[pieces.length - 1].push(at);
    }
    return pieces
      .filter((filled) => filled.length)
      .map((filled) => numbers.slice(filled[0] - numbers[0], filled[filled.length - 1] + 1 - numbers[0]));
  }

  isBrokenByFence(numbers: number[]): boolean {
    const { lines, blocks } = this.#page;
    const [first, filled] = [lines[numbers[0]], numbers.filter((at) => stripped(lines[at]))];
    if (/^[ \t]*(?:```|~~~)/.test(first)) return true;
    const edges = [numbers[0], numbers[numbers.length - 1] + 1];
    if (edges.some((at) => this.#inCodeSpan.has(at - 1) && this.#inCodeSpan.has(at))) return true;
    if (this.#hasFences && filled.some((at) => this.#showsDifferently(at) || INLINE.test(lines[at]))) return true;
    if (this.#hasFences && filled.every((at) => blocks[at]?.kind === "indented")) return true;
    const isLayout = LAYOUT.test(first) || (numbers[0] < this.#firstProse && MDX_OPENING.test(first));
    if (isLayout && (this.#hasFences || this.#hasHeadings)) return true;
    // Code has lines that read as Markdown too, such as comments, so elsewhere all lines must.
    const signs = new Set(filled.map((at) => stripped(lines[at])[0]));
    return !(signs.has("+") && signs.has("-")) && filled.every((at) => this.#isMarkdown(at));
  }

  #showsDifferently(at: number): boolean {
    const kind = this.#page.blocks[at]?.kind;
    if (kind === "table") return this.#page.lines[at].includes("|"); // it goes on to a blank line
    return this.#inCodeSpan.has(at) || kind === "structure" || kind === "hidden" || kind === "metadata";
  }

  #isMarkdown(at: number): boolean {
    const readsSo = this.#page.blocks[at]?.kind === "item" || this.#showsDifferently(at);
    return readsSo && !ONLY_LOOKS_SO.test(this.#page.lines[at]);
  }
}

/** The lines that their author has put in backticks, as chats allow it and as mistyped fences do. */
function* codeSpans({ lines, blocks }: Page): Generator<number> {
  let opened: { at: number; run: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const text = stripped(line);
    if (blocks[at]?.kind === "fence" || (opened && !text && opened.run.length < 3)) {
      opened = undefined;
      continue;
    }
    // Many keyboards have both accents on one key.
    for (const { 0: run, index } of text.matchAll(/`+|´{3,}/g)) {
      const end = index + run.length;
      if (opened?.run === run) {
        for (let inside = opened.at; inside < at + Number(end === text.length); inside++) yield inside;
        opened = undefined;
      } else if (!opened && (!index || (run.length >= 3 && !text.includes(run, end)))) opened = { at, run };
    }
  }
}
