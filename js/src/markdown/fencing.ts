/** Putting fences around the code in a message. When in doubt, a line is left alone. */

import { isNotebook, Markup } from "./markup.js";
import { firstUnpaired } from "./pairing.js";
import { CHARACTERS_PER_STEP, characters, type Page, readPage, stripped } from "./reading.js";

/** What a detector says of a text. A tag may be empty. */
export interface CodeFinder {
  stretches(text: string): Stretch[];
  tagOf(code: string): string;
}
type Stretch = [start: number, end: number, tag: string];

const MOST_PASSES = 8;
const MOST_WORK = 25_000; // steps after which no further pass begins
const OPENS_TO_ITS_END = ["html", "rawHtml", "hidden", "metadata"];

/** A new fence changes how the lines around it read, so this goes on until nothing changes or time is up. */
export function fenceMessage(text: string, finder: CodeFinder): string {
  for (let pass = 0, work = 0; pass < MOST_PASSES && work <= MOST_WORK; pass++) {
    const [before, page] = [text, readPage(text)];
    text = addFences(page, finder);
    if (text === before) break;
    work += page.steps + Math.floor(characters(text) / CHARACTERS_PER_STEP);
    if (!pass && work <= MOST_WORK && isAFileWithMarkers(page, before, finder)) return before;
  }
  return text;
}

/** What reads as a fence in Markdown may lie in a source file's docstring. */
function isAFileWithMarkers(page: Page, text: string, finder: CodeFinder): boolean {
  const stretches = page.blocks.some((block) => block?.kind === "fence") ? finder.stretches(text) : [];
  return stretches.length === 1 && !/[^ \t\r\n]/.test(text.slice(0, stretches[0][0]) + text.slice(stretches[0][1]));
}

/** In columns, with a tab stop at every fourth. */
function indentOf(line: string): number {
  let column = 0;
  for (let at = 0; line[at] === " " || line[at] === "\t"; at++) column += line[at] === " " ? 1 : 4 - (column % 4);
  return column;
}

function addFences(page: Page, finder: CodeFinder): string {
  const { lines, lineEnds } = page;
  const written = lines.map((line, at) => line + lineEnds[at]);
  const insets: number[] = [];
  for (const at of lines.keys()) insets.push(page.insets.get(at) ?? insets[at - 1] ?? 0);
  const wouldRun = isNotebook(page);
  for (const [first, end, tag] of unfencedCode(page, finder)) {
    const [code, inset] = [lines.slice(first, end), " ".repeat(insets[first])];
    const runs: string[] = code.join("\n").match(/`+/g) ?? [];
    const backticks = "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
    const marker = (code.every((line) => indentOf(line) >= inset.length || !stripped(line)) ? inset : "") + backticks;
    const lineEnd = lineEnds[first] || lineEnds[first - 1] || "\n";
    written[first] = marker + (wouldRun ? "" : tag) + lineEnd + written[first];
    written[end - 1] += lineEnds[end - 1] ? marker + lineEnds[end - 1] : lineEnd + marker;
  }
  return page.mark + written.join("");
}

/** The first line of each stretch, the one past its last, and its tag. */
function* unfencedCode(page: Page, finder: CodeFinder): Generator<Stretch> {
  const shown = shownLines(page);
  const indexAt = new Map([[0, 0]]);
  let message = "";
  for (const [index, at] of shown.entries()) {
    message += `${page.lines[at] ?? "```"}\n`;
    indexAt.set(message.length, index + 1);
  }
  const found = finder.stretches(message).map(([start, stop, tag]) => {
    return { numbers: shown.slice(indexAt.get(start), indexAt.get(stop)), tag };
  });
  const code = new Set(found.flatMap(({ numbers }) => numbers));
  const prose = shown.filter((at) => at >= 0 && !code.has(at));
  const markup = new Markup(page, shown.includes(-1), prose);
  const fenced = new Set<number>();
  for (const { numbers: whole, tag } of found) {
    for (const numbers of whole.includes(-1) ? [] : markup.withoutOwnHtml(whole)) {
      const [first, end, block] = [numbers[0], numbers[0] + numbers.length, page.blocks[numbers[0]]];
      // Inside HTML a marker is only text, unless a new fence has taken that HTML's start.
      const isInHtml =
        block && OPENS_TO_ITS_END.includes(block.kind) && block.first !== first && !fenced.has(block.first);
      if (isInHtml || markup.isBrokenByFence(numbers)) continue;
      for (const at of numbers) fenced.add(at);
      yield [first, end, numbers.length === whole.length ? tag : finder.tagOf(page.lines.slice(first, end).join("\n"))];
    }
  }
}

/** The lines that the detector gets. -1 is a marker: an empty fence stands for each that there is, and for front matter. */
function shownLines(page: Page): number[] {
  return page.blocks.slice(0, firstUnpaired(page)).flatMap((block, at) => {
    // Without a blank line after it, what looks like front matter may be the first of several YAML documents.
    if (!(block?.kind === "fence" || (block?.kind === "metadata" && !page.lines[block.end]))) return [at];
    return at === block.first ? [-1, -1] : [];
  });
}
