/** The one reading of Markdown that tag and fence share: which block each line is in. */

import type { Token } from "markdown-it";
import { parser, RAW_HTML, type Reading, stripped, TooComplex } from "./dialects.js";

export { stripped };

// A parser's time goes by lines and by their list and quote markers. A longer page may have more, in proportion.
const MAX_STEPS = 60_000;
export const CHARACTERS_PER_STEP = 32;
const LONG_LINE = 100; // a marker counts again for so many characters of its line
const MARKER = /[ \t]*(?:>|(?:[-+*]|[0-9]+[.)])(?=[ \t]))/y;
const KINDS = {
  fence: "fence",
  metadata: "metadata",
  verbatim: "hidden",
  html_block: "html",
  component: "component",
  code_block: "indented",
  table: "table",
  list_item_open: "item",
  heading_open: "structure",
  hr: "structure",
  blockquote_open: "structure",
} as const;

export type Kind = (typeof KINDS)[keyof typeof KINDS] | "rawHtml";

export interface Block {
  kind: Kind;
  first: number;
  end: number;
  marker: string;
  info: string;
  content: string;
}

export interface Page {
  /** The byte-order mark, if any. */
  mark: string;
  lines: string[];
  lineEnds: string[];
  /** Per line, the innermost. Paragraphs have none, and an item has only its first line. */
  blocks: (Block | undefined)[];
  fences: Block[];
  /** By a block's first line, the indent that keeps a fence inside its parents. */
  insets: Map<number, number>;
  /** How much work it is to read. */
  steps: number;
}

function stepsOf(line: string): number {
  let markers = 0;
  for (MARKER.lastIndex = 0; MARKER.test(line); ) markers++;
  return markers ? 1 + markers * (1 + Math.floor(characters(line) / LONG_LINE)) : 1;
}

/** In code points, as Python counts them. */
export const characters = (text: string) => text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length;

export function readPage(text: string, mdx = false): Page {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const [lines, lineEnds]: string[][] = [[], []];
  const most = Math.max(MAX_STEPS, Math.floor(characters(text) / CHARACTERS_PER_STEP));
  let steps = 0;
  for (const [whole, line, lineEnd] of text.slice(mark.length).matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)) {
    if (!whole) break;
    steps += stepsOf(line);
    if (steps > most) {
      throw new TooComplex(`Has more than ${most.toLocaleString("en")} lines, list items and quote markers. Split it.`);
    }
    lines.push(line);
    lineEnds.push(lineEnd);
  }
  const pairedComponents = new Set(Array.from(text.matchAll(/<\/([A-Z][\w.]*)>/g), (found) => found[1]));
  const reading: Reading = { mdx, pairedComponents, openComponents: 0, insets: new Map() };
  // All of a long list's tokens would take gigabytes.
  const tokens: Token[] = [];
  tokens.push = (token) => (token.type in KINDS ? Array.prototype.push.call(tokens, token) : tokens.length);
  parser().block.parse([...lines, ""].join("\n"), parser(), { reading }, tokens);

  const blocks: Page["blocks"] = lines.map(() => undefined);
  const fences: Block[] = [];
  for (const token of tokens) {
    const [kind, [first, last]] = [kindOf(token), token.map ?? [0, 0]];
    // A line of a comment, as in JSDoc, and not an item with a fence that ends at once.
    if (kind === "fence" && last === first + 1 && /^[ \t]*\* /.test(lines[first])) continue;
    const end = kind === "item" ? first + 1 : last;
    const block = { kind, first, end, marker: token.markup, info: stripped(token.info), content: token.content };
    blocks.fill(block, first, end);
    if (kind === "fence") fences.push(block);
  }
  return { mark, lines, lineEnds, blocks, fences, insets: reading.insets, steps };
}

function kindOf({ type, content }: Token): Kind {
  const html = type === "html_block" ? stripped(content.split("\n", 1)[0]) : "";
  if (RAW_HTML.test(html)) return html.startsWith("<!--") ? "hidden" : "rawHtml";
  return KINDS[type as keyof typeof KINDS];
}
