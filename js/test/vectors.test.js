// The reference vectors that Python passes too, in tests/detector/test_format_2.py.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Detector } from "hashlang";
import { loadModel } from "../dist/loading.js";
import { Model } from "../dist/model.js";
import { prepare } from "../dist/text.js";
import { windowsOf } from "../dist/windows.js";
import { answersTo } from "./as-python.js";

const TOLERANCE = 1e-5;

function vectorOf({ text, repeat, options }, detector, model) {
  const given = text.repeat(repeat);
  const { spans, ...answers } = answersTo(detector, given, options);
  const vector = { text, repeat, options, ...answers, spans: spans.map((span) => [span.start, span.end, span.weight]) };
  if (!answers.detection.candidates.length) return vector;
  const prepared = prepare(given, model.manifest.reading);
  const data = model.encode(prepared);
  const windows = windowsOf(prepared, data, model.manifest.windows);
  const size = model.addUp(data, windows);
  const digest = createHash("sha256").update(data).digest("hex");
  return { ...vector, prepared: digest, windows, size, totals: [...model.totals] };
}

/** `found`, with each number that is near enough replaced by the expected one. */
function snapped(found, expected) {
  if (typeof found === "number") return Math.abs(found - expected) <= TOLERANCE ? expected : found;
  if (typeof found !== "object" || found === null) return found;
  if (Array.isArray(found)) return found.map((each, at) => snapped(each, expected?.[at]));
  return Object.fromEntries(Object.entries(found).map(([key, each]) => [key, snapped(each, expected?.[key])]));
}

for (const format of [2, 3, 4]) {
  test(`every step of format ${format} gives the reference vectors`, async () => {
    const saved = new URL(`../../tests/saved/format-${format}/`, import.meta.url);
    const vectors = JSON.parse(readFileSync(new URL("vectors.json", saved)));
    const detector = await Detector.load(new URL("linear", saved));
    const model = new Model(await loadModel(new URL("linear", saved)));
    assert.ok(vectors.length > 30);
    for (const vector of vectors) assert.deepEqual(snapped(vectorOf(vector, detector, model), vector), vector);
  });
}
