/** markdown-it's block parser, with rules for what pages hold beyond CommonMark, as in hashlang/markdown/dialects.py. */

import markdownIt, { type MarkdownIt, type StateBlock } from "markdown-it";
import { HashlangError } from "../errors.js";
import { indentEnd } from "../text.js";

const MAX_DEPTH = 100;
const CODE_INDENT = 4;

const METADATA = /^(?:\+\+\+|;;;|---(?:yaml|toml|json|js)?)[ \t]*$/;
const KEY = /^(?:[^ \t#'":-][^:]*|"[^"]*"|'[^']*'):(?:[ \t]|$)/;
const TEXT_VALUE = /: +[|>][-+0-9]*[ \t]*$/;
const MKDOCS_BLOCK = /^(?:(?:!!!|\?\?\?\+?) ?[\w"]|===[!+]{0,2} +"|\[\^[^\] ]+\]:|: {1,3}[^ ])/;
const COMPONENT = /<(\/?)([A-Z][A-Z0-9]*[a-z][\w.]*)(?![\w.])(?![^<>]*\/>)/g;
const HOLDS_MARKDOWN = /^<[^<>]* markdown(?:=["']?(?:1|block)|[ >])/;
const RULE_CELL = /^[ \t]*:?-+:?[ \t]*$/;
export const RAW_HTML = /^<(?:[!?]|(?:script|pre|style|textarea)(?:[ \t>]|$))/i;
// Where blocks start and end whose lines are never Markdown: MDX's comments and template literals, and Liquid's code.
const VERBATIM = [
  [/^\{\/\*/, /\*\//],
  [/^(?:(?=[<{]|export |[\w-]+=)[^`]*[{=(] ?[\w.]*`[^`]*|[\w-]+: `)$/, /(?:^|[^`\\])`(?: *[;,})]| *$)/],
  [/^\{(?:%-?|\{[<%]) *highlight /, /(?:end|\/ ?)highlight/],
];

/** No page that people write is like this, and reading it would take too long. */
export class TooComplex extends HashlangError {}

/** What the rules share while they read one text. */
export interface Reading {
  mdx: boolean;
  pairedComponents: Set<string>;
  openComponents: number;
  /** By a block's first line, the indent that its parents ask. */
  insets: Map<number, number>;
}

type Rule = (state: StateBlock, first: number, end: number, silent: boolean) => boolean;

/** Without blanks and tabs at either end. */
export function stripped(line: string): string {
  let end = line.length;
  while (end && " \t".includes(line[end - 1])) end--;
  return line.slice(indentEnd(line, 0, end), end);
}

const readingOf = (state: StateBlock) => state.env.reading as Reading;
/** MDX has neither indented code nor HTML blocks. */
const asMdx = (reading: Reading) => reading.mdx || reading.openComponents > 0;
const textOf = (state: StateBlock, line: number) =>
  state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);

function leaf(state: StateBlock, kind: string, first: number, end: number): boolean {
  state.push(kind, "", 0).map = [first, end];
  state.line = end;
  return true;
}

/** Reads the lines from `first` on that have this indent, as if they had none. */
function container(state: StateBlock, first: number, end: number, indent: number): boolean {
  const outer = state.blkIndent;
  Object.assign(state, { blkIndent: indent, line: first, level: state.level + 2 });
  state.md.block.tokenize(state, first, end);
  Object.assign(state, { blkIndent: outer, level: state.level - 2 });
  return true;
}

/** Matches nothing. Past its own limit, markdown-it would skip the rest without a word. */
const noteStart: Rule = (state, first) => {
  if (state.level > 2 * MAX_DEPTH) {
    throw new TooComplex(`Line ${first + 1} nests more than ${MAX_DEPTH} lists or blocks. Flatten it.`);
  }
  readingOf(state).insets.set(first, state.blkIndent);
  return false;
};

/** A line without > ends a quote. Looking ahead for lazy lines takes markdown-it quadratic time. */
const endOfQuote: Rule = (state, _first, _end, silent) => silent && state.parentType === "blockquote";

/** Front matter. Pandoc, Quarto and slide decks take YAML further down too, whose texts may hold fences. */
const metadata: Rule = (state, first, end) => {
  const opening = textOf(state, first);
  if (state.level || state.sCount[first] || !METADATA.test(opening)) return false;
  const [isYaml, atTop] = [opening[0] === "-", readingOf(state).insets.size === 1];
  const closing = isYaml ? /^(?:---|\.\.\.)[ \t]*$/ : opening[0] === "+" ? /^\+\+\+[ \t]*$/ : /^;;;[ \t]*$/;
  let [hasKey, hasText] = [false, false];
  for (let line = first + 1; line < end; line++) {
    const [text, isIndented] = [textOf(state, line), state.sCount[line] > 0];
    // Dashes and a blank line may as well be a rule, so there a key has to follow.
    const isFrontMatter = atTop && (hasKey || !isYaml || !state.isEmpty(first + 1));
    if (!isIndented && closing.test(text))
      return (isFrontMatter || hasText) && leaf(state, "metadata", first, line + 1);
    const isKey = KEY.test(text);
    const goesOn = !text || text[0] === "#" || (hasKey && (isIndented || text.startsWith("- ")));
    if (!(isFrontMatter || isKey || goesOn)) break;
    hasKey ||= isKey;
    hasText ||= TEXT_VALUE.test(text);
  }
  return false;
};

const indentedMdx: Rule = (state, first, end) =>
  state.sCount[first] - state.blkIndent >= CODE_INDENT &&
  asMdx(readingOf(state)) &&
  container(state, first, end, state.sCount[first]);

const cells = (row: string) => row.slice(1, -1).split(/(?<!\\)\|/).length;
const isTableRule = (row: string) =>
  !/^-[ \t]|^.$/.test(row) &&
  row
    .replace(/^\||\|$/g, "")
    .split("|")
    .every((cell) => RULE_CELL.test(cell));

/** Only its extent. markdown-it's own rule fills in every missing cell, which costs columns times rows. */
const table: Rule = (state, first, end, silent) => {
  const indent = (line: number) => state.sCount[line] - state.blkIndent;
  const mayBeRow = (line: number) =>
    line < end && indent(line) >= 0 && indent(line) < CODE_INDENT && !state.isEmpty(line);
  if (!textOf(state, first).includes("|") || indent(first) >= CODE_INDENT || !mayBeRow(first + 1)) return false;
  const [head, rule] = [first, first + 1].map((line) => stripped(textOf(state, line)));
  if (!isTableRule(rule) || cells(head) !== cells(rule)) return false;
  if (silent) return true;
  const [outer, endings] = [state.parentType, state.md.block.ruler.getRules("blockquote")];
  state.parentType = "table";
  let past = first + 2;
  while (mayBeRow(past) && !endings.some((begins) => begins(state, past, end, true))) past++;
  state.parentType = outer;
  return leaf(state, "table", first, past);
};

/** An admonition, tab, footnote or definition, whose body is indented. */
const mkdocsBlock: Rule = (state, first, end, silent) =>
  MKDOCS_BLOCK.test(textOf(state, first)) &&
  (silent || container(state, first + 1, end, state.sCount[first] + CODE_INDENT));

const verbatim: Rule = (state, first, end, silent) => {
  const text = textOf(state, first);
  for (const [opening, closing] of VERBATIM) {
    const found = opening.exec(text);
    if (!found) continue;
    if (silent) return true;
    let [last, rest] = [first, text.slice(found[0].length)];
    while (last + 1 < end && !closing.test(rest)) rest = textOf(state, ++last);
    return leaf(state, "verbatim", first, last + 1);
  }
  return false;
};

/** A line of tags between which Markdown goes on, where CommonMark would read HTML up to a blank line. */
const component: Rule = (state, first, _end, silent) => {
  const [text, reading] = [textOf(state, first), readingOf(state)];
  if (text[0] !== "<" || RAW_HTML.test(text)) return false;
  let opened = 0;
  for (const [, closes, name] of text.matchAll(COMPONENT)) {
    if (reading.pairedComponents.has(name)) opened += closes ? -1 : 1;
  }
  if (!(asMdx(reading) || opened > 0 || HOLDS_MARKDOWN.test(text))) return false;
  if (!silent) reading.openComponents = Math.max(reading.openComponents + opened, 0);
  return silent || leaf(state, "component", first, first + 1);
};

let built: MarkdownIt | undefined;

/** Built on first use, so that detecting alone neither runs nor bundles markdown-it. */
export function parser(): MarkdownIt {
  if (built) return built;
  built = markdownIt("commonmark", { maxNesting: 3 * MAX_DEPTH }).disable("reference");
  const rules = built.block.ruler;
  for (const [name, rule] of Object.entries({ noteStart, metadata, indentedMdx })) rules.before("code", name, rule);
  rules.before("code", "wholeTable", table, { alt: ["paragraph"] });
  for (const [name, rule] of Object.entries({ mkdocsBlock, verbatim, component })) {
    rules.before("html_block", name, rule, { alt: ["paragraph"] });
  }
  rules.push("endOfQuote", endOfQuote, { alt: ["blockquote"] });
  return built;
}
