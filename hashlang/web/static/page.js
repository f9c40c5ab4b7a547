/** Joins the text box to the engine, and the engine's replies to the views. */

import { invite, say, showAnswer, showLoading, showModel } from "./answer.js";
import { Asker } from "./asking.js";
import { asCopied } from "./copied-parts.js";
import { copyFenced } from "./copying.js";
import { byId, element } from "./dom.js";
import { content, showExample, startEditing } from "./editing.js";
import * as engine from "./engine.js";
import { hideParts, showParts } from "./parts.js";
import { forgetPlace, hideWhy, showWhy } from "./why.js";

const EXAMPLES = {
  Rust: "fn longest(words: &[&str]) -> Option<usize> {\n    let sizes = words.iter().map(|word| word.len());\n    sizes.max()\n}\n",
  SQL: "SELECT city, AVG(rent) AS mean_rent\nFROM flats\nWHERE rooms >= 2\nGROUP BY city;\n",
  Shell: 'for photo in *.png; do\n  convert "$photo" "${photo%.png}.jpg"\ndone\n',
  Ambiguous: "total = total + 1\n",
  Prose: "The ferry leaves at noon, so we should pack the car before breakfast.\n",
  Message:
    "Why does this print None when I call it with my list of names?\n" +
    "def shout(names):\n    for name in names:\n        print(name.upper())\n" +
    "I have read the manual twice, and I still do not see what is wrong.\n",
};

// Segmenting reads all of a text, so while someone types in a long one it would keep a core busy.
const LONG_TEXT_UNITS = 10_000;
const LONG_TEXT_PAUSE_MS = 400;

const isBlank = () => !/\S/.test(byId("text").value);
let explained; // the last { text, filename, detection }
let segmented; // the last { text, segments, parts }
let cannotSegment = false;
let model = { ofCode: true, expectsFilenames: false }; // until the engine has described it

/** The answer and the parts are worded together, so that they never disagree. */
function answer() {
  const areTogether = segmented?.text === explained?.text;
  // Without a language, the headline rests on the parts. The old one stays until they are there.
  const { language, candidates = [] } = explained?.detection ?? {};
  const awaitsParts = !areTogether && !language && candidates.length > 0 && model.ofCode && !cannotSegment;
  if (explained && !awaitsParts) {
    showAnswer(explained.detection, areTogether ? segmented.segments : [], explained.filename);
  }
  byId("result").classList.toggle("awaits-parts", awaitsParts);
  if (segmented) showParts(segmented.text, segmented.parts, explained?.detection);
}

/** Fencing may leave a segment of code as it is, so the list follows the copy. */
async function findParts({ text }, signal) {
  const segments = await engine.segment({ text }, signal);
  const isMixed = segments.length > 1 && segments.some(({ kind }) => kind === "code");
  return { segments, parts: isMixed ? asCopied(text, segments, await engine.fence({ text }, signal)) : segments };
}

function report(error) {
  explained = undefined;
  say(error.final ? "No answer" : "No reply", error.final ? error.message : `${error.message} Trying again.`);
  hideWhy();
}

function showWaiting(isWaiting) {
  byId("waiting").textContent = isWaiting ? engine.waitingFor : "";
  for (const id of ["result", "why"]) byId(id).ariaBusy = isWaiting;
}

const describer = new Asker({
  ask: (_, signal) => engine.describe(signal),
  show(_, described) {
    const [before, isOther] = [model, JSON.stringify(model) !== JSON.stringify(described)];
    model = described;
    showModel(model);
    if (isBlank()) invite();
    // The first description matters only if it changes what is asked.
    else if (isOther && ("allowed" in before || !model.ofCode || content().filename)) update();
  },
  fail: (error) => isBlank() && report(error),
  wait: (isWaiting) => isBlank() && showWaiting(isWaiting),
});

const explainer = new Asker({
  ask: engine.explain,
  show({ text, filename }, explanation) {
    explained = { text, filename, detection: explanation.detection };
    answer();
    showWhy(text, explanation);
    // The server may have been restarted with another model or other limits.
    describer.update();
  },
  fail: report,
  wait: showWaiting,
});

const segmenter = new Asker({
  ask: findParts,
  show({ text }, found) {
    [segmented, cannotSegment] = [{ text, ...found }, false];
    answer();
  },
  fail(error) {
    [segmented, cannotSegment] = [undefined, true];
    answer();
    hideParts(explained ? error.message : "");
  },
  wait(isWaiting) {
    byId("parts").ariaBusy = isWaiting;
    byId("result").classList.toggle("slow-parts", isWaiting);
  },
});

function forgetParts() {
  segmenter.stop();
  segmented = undefined;
  hideParts();
}

function update(event) {
  if (event) byId("copied").textContent = "";
  if (/^insert(From|Replacement)/.test(event?.inputType) || event?.data?.includes("\n")) forgetPlace();
  if (!isBlank()) {
    const { text, filename } = content();
    explainer.update({ text, filename: model.expectsFilenames ? filename : undefined });
    if (model.ofCode) segmenter.update({ text }, text.length > LONG_TEXT_UNITS ? LONG_TEXT_PAUSE_MS : 0);
    else forgetParts();
    return;
  }
  explainer.stop();
  explained = undefined;
  forgetParts();
  invite();
  hideWhy();
  describer.update();
}

/** Fencing takes no file's name, so a file that is all code gets the language that its name helped to find. */
function copy() {
  const { text } = content();
  const isWholeFile = explained?.filename && explained.text === text && segmented?.segments.length === 1;
  copyFenced(text, isWholeFile && explained.detection.language);
}

for (const [name, text] of Object.entries(EXAMPLES)) {
  const button = element("button", name);
  button.addEventListener("click", () => showExample(text));
  byId("examples").append(button);
}
byId("privacy").textContent = engine.privacy;
byId("copy").addEventListener("click", copy);
startEditing();
engine.start(showLoading).then(
  () => {
    byId("text").addEventListener("input", update);
    // Whoever restarts the server does so in another window.
    addEventListener("focus", () => describer.update());
    update();
  },
  (error) => say("No answer", `${error.message} Reloading the page may help.`),
);
