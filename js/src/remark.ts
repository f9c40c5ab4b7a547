/** A remark plugin that tags bare fences by the rules of `tag`. It needs nothing of remark but its tree. */

import type { Detector } from "./detector.js";
import { HashlangError } from "./errors.js";
import { type FenceOptions, shipped, taggerFor } from "./markdown/index.js";
import { readPage } from "./markdown/reading.js";
import { choose, mayBeTagged, type Tagger } from "./markdown/tagging.js";

export interface RemarkOptions extends FenceOptions {
  /** With one, the plugin is synchronous. Without, the shipped model is loaded for the first page. */
  detector?: Detector;
}

/** What the plugin reads of mdast's nodes. */
interface Node {
  type: string;
  children?: Node[];
  lang?: string | null;
  value?: unknown;
  position?: { start: { offset?: number } };
}

/** What it uses of a VFile. */
interface Source {
  extname?: string;
  toString(): string;
  message(reason: string): unknown;
}

function nodesOf(tree: Node): Node[] {
  const nodes: Node[] = [];
  for (const pending = [tree]; pending.length; ) {
    const node = pending.pop() as Node;
    nodes.push(node);
    for (const child of [...(node.children ?? [])].reverse()) pending.push(child);
  }
  return nodes;
}

/** To remark, indented code is a `code` node too. One that another plugin made has no place in the text. */
function isFence({ type, position }: Node, text: string): boolean {
  const start = position?.start.offset;
  return type === "code" && (!text || start === undefined || /^(?:```|~~~)/.test(text.slice(start, start + 3)));
}

function tagTree(tree: Node, file: Source, tagger: Tagger, fallback: string | null): void {
  const text = file.toString().replace(/^\ufeff/, ""); // remark's offsets leave the mark out
  const nodes = nodesOf(tree);
  const code = nodes.filter((node) => isFence(node, text));
  if (code.every(({ lang }) => lang)) return;
  const isMdx = file.extname === ".mdx" || nodes.some(({ type }) => type.startsWith("mdx"));
  try {
    if (!mayBeTagged(readPage(text, isMdx))) return;
  } catch (error) {
    // One odd page is no reason to fail a site's build.
    if (!(error instanceof HashlangError)) throw error;
    file.message(`hashlang left this page alone. ${error.message}`);
    return;
  }
  const fences = code.map(({ lang, value }) => ({ info: lang ?? "", content: `${value}\n` }));
  const tags = choose(fences, tagger);
  for (const [at, node] of code.entries()) node.lang ||= tags.get(fences[at].content) ?? fallback;
}

/** Sets `lang` on each bare fence whose language is sure. The options are those of `tag`. */
export default function remarkHashlang(options?: RemarkOptions | null) {
  const { detector, ...rest } = options ?? {};
  const fallback = rest.fallback ?? null;
  const tagger = detector && taggerFor(detector, rest);
  return (tree: Node, file: Source): undefined | Promise<undefined> => {
    if (tagger) return void tagTree(tree, file, tagger, fallback);
    return shipped().then((loaded) => void tagTree(tree, file, taggerFor(loaded, rest), fallback));
  };
}
