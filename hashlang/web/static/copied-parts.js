/** A message's segments as its fenced copy has them. */

const MARKER = /^[ \t]*(?:```|~~~)/;

/** The ranges of `text` that `copy` has put fences around, with their tags. Fencing only adds lines, and tags. */
function addedFences(text, copy) {
  const lines = text.split("\n");
  const added = [];
  let [at, offset, open, marker] = [0, 0, null, ""];
  for (const line of copy.split("\n")) {
    const own = lines[at];
    if (open && line === marker) {
      added.push({ ...open, end: offset });
      open = null;
    } else if (line === own || (/[`~]{3}[ \t]*$/.test(own ?? "") && line.startsWith(own.trimEnd()))) {
      offset = Math.min(offset + lines[at++].length + 1, text.length);
    } else {
      marker = /^\s*`*/.exec(line)[0];
      open = { start: offset, tag: line.slice(marker.length) || null };
    }
  }
  return added;
}

/** Code that got no fence, as one would break the Markdown around it, has the kind "unfenced". */
export function asCopied(text, segments, copy) {
  const added = addedFences(text, copy);
  const parts = [];
  let next = 0;
  for (const segment of segments) {
    const hasFence = MARKER.test(text.slice(segment.start, segment.end));
    const kind = segment.kind === "code" && !hasFence ? "unfenced" : segment.kind;
    for (let start = Math.max(segment.start, parts.at(-1)?.end ?? 0); start < segment.end; start = parts.at(-1).end) {
      const fence = added[next];
      if (fence?.start <= start) {
        const isSame = segment.kind === "code" && (!fence.tag || fence.tag === segment.tag);
        parts.push({ ...(isSame ? segment : { kind: "code", language: fence.tag }), ...fence });
        next++;
      } else parts.push({ ...segment, kind, start, end: Math.min(segment.end, fence?.start ?? Infinity) });
    }
  }
  return parts;
}
