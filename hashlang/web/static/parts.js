/** A message's segments. */

import { byId, element } from "./dom.js";
import { count, lineRange, linesOf, percent } from "./wording.js";

const MOST_SEGMENTS = 40;
const MOST_LINES = 8;
const MOST_UNITS = 500;
const TITLES = { prose: "Prose", unfenced: "Left as it is" };

function excerpt(text) {
  const start = text.slice(0, MOST_UNITS).split("\n", MOST_LINES).join("\n").toWellFormed();
  return start.length < text.trimEnd().length ? `${start} …` : start.trimEnd();
}

function segmentRow(text, { start, end, kind, language, confidence }, lines) {
  const where = ` ${lines[0] === lines[1] ? "line" : "lines"} ${lineRange(lines)}`;
  const row = element("li", "", kind);
  row.append(
    element("b", TITLES[kind] ?? language ?? "Code or output"),
    element("small", kind === "code" && language && confidence ? `${where}, ${percent(confidence)} sure` : where),
    element("pre", excerpt(text.slice(start, end))),
  );
  return row;
}

function fill(rows, note, hasCode = true) {
  byId("segments").replaceChildren(...rows);
  byId("parts-note").textContent = note;
  byId("copy").hidden = !hasCode;
  byId("parts").hidden = !hasCode && !note;
}

export function hideParts(why = "") {
  fill([], why, false);
}

/** A log is a part of the kind "code" too, so only a language shows that a lone part is code. */
export function showParts(text, segments, detection) {
  if (segments.every(({ kind }) => kind === "prose")) return hideParts();
  if (segments.length === 1) {
    const [{ language }] = segments;
    if (detection?.reason !== "prose" && (language || detection?.language)) return fill([], "All of it is code.");
    if (!language) return fill([], "It is all one part.");
  }
  const shown = segments.slice(0, MOST_SEGMENTS);
  const ranges = shown.map(({ start, end }) => [start, end]);
  const rows = linesOf(text, ranges).map((lines, at) => segmentRow(text, shown[at], lines));
  const more = segments.length - shown.length;
  fill(rows, more ? `And ${count(more)} more, which the copy includes.` : "");
}
