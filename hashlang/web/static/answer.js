/** The answer, its candidates, and what limits the model. */

import { byId, element } from "./dom.js";
import { listed, nameOf, percent, UNKNOWN } from "./wording.js";

const MOST_NAMES_LISTED = 8;
const SURELY_UNKNOWN = 0.5;
const WHY_NOT = {
  empty: "There is nothing here but spaces and control characters.",
  binary: "This looks like binary data, not text.",
  prose: "This reads as prose or program output, not as code.",
  unsure: "No language stands out enough. A few more lines may settle it.",
};
// For a model of code, and for one of other labels, such as topics.
const WORDS = {
  code: {
    title: "hashlang: which language is this?",
    question: "Which programming language is this, and why?",
    askedFor: "Your snippet or message",
    placeholder: "Paste or type code, or drop a file",
    invitation: "Paste or type some code, drop a file, or try an example.",
    labels: "Languages",
  },
  other: {
    title: "hashlang: which label fits?",
    question: "Which label fits this text, and why?",
    askedFor: "Your text",
    placeholder: "Paste or type a text, or drop a file",
    invitation: "Paste or type a text, or drop a file.",
    labels: "Labels",
  },
};
let words = WORDS.code;

function candidateRow([name, probability]) {
  const bar = element("div", "", "bar");
  bar.style.width = `${100 * probability}%`;
  const row = element("li");
  row.append(element("span", name), bar, element("span", percent(probability)));
  return row;
}

export function say(answer, detail, candidates = []) {
  // Screen readers announce every write, even of the same words.
  if (byId("answer").textContent !== answer) byId("answer").textContent = answer;
  if (byId("detail").textContent !== detail) byId("detail").textContent = detail;
  byId("candidates").replaceChildren(...candidates.map(candidateRow));
  byId("progress").hidden = true;
}

export const invite = () => say("", words.invitation);

/** The headline and its detail where no language is the answer, and whether the candidates still mean something. */
function withoutLanguage({ confidence, candidates, reason }, segments) {
  if (words === WORDS.other && candidates.length) return ["No answer", "No label stands out enough.", true];
  const inside = [...new Set(segments.map((segment) => segment.language).filter(Boolean))];
  const has = (wanted) => segments.some(({ kind }) => kind === wanted);
  const isUnknown = candidates[0]?.language === UNKNOWN;
  if (has("prose") && has("code") && (inside.length || reason === "prose")) {
    const parts = inside.length ? listed(inside, 3) : "code or output";
    return [`Prose with ${parts}`, "This is a message with several parts, which are listed below.", false];
  }
  if (reason === "prose" && inside.length) {
    return [`Partly ${listed(inside, 3)}`, "Much of it reads as program output. Its parts are listed below.", false];
  }
  if (reason === "prose" && has("code")) return ["No answer", "This reads as a log or other program output.", true];
  if (!isUnknown) return ["No answer", WHY_NOT[reason], true];
  const verb = confidence < SURELY_UNKNOWN ? "may be" : "looks like";
  return ["No answer", `This ${verb} a language that hashlang does not know.`, true];
}

export function showAnswer(detection, segments, filename) {
  const { language, confidence, candidates } = detection;
  const [answer, detail, listsCandidates] = language
    ? [language, `${percent(confidence).replace(">", "Over ")} sure`, true]
    : withoutLanguage(detection, segments);
  const rows = candidates.map((each) => [nameOf(each.language, detection), each.probability]);
  const named = language && filename ? `, counting the name ${filename}` : "";
  say(answer, detail + named, listsCandidates ? rows : []);
}

/** Either how much of the model has come, or what went wrong. */
export function showLoading({ received, total, problem }) {
  if (problem) return say("No model yet", `${problem} Trying again. If this lasts, reload the page.`);
  // The share goes beside the words, which screen readers would otherwise announce again and again.
  say("", `Loading the model (${(total / 1e6).toFixed(1)} MB). You can type meanwhile.`);
  const share = Math.min(received / total, 1);
  byId("progress").hidden = false;
  byId("progress").firstElementChild.value = share;
  byId("progress").lastElementChild.textContent = `${Math.floor(100 * share)}%`;
}

export function showModel({ rejectsProse, ofCode, allowed }) {
  words = ofCode ? WORDS.code : WORDS.other;
  document.title = words.title;
  byId("question").textContent = words.question;
  byId("asked-for").textContent = words.askedFor;
  byId("text").placeholder = words.placeholder;
  byId("examples").hidden = !ofCode;
  byId("caveat").hidden = rejectsProse || !ofCode;
  byId("restricted").hidden = !allowed;
  byId("restricted").textContent = allowed
    ? `${words.labels} are restricted to ${listed(allowed, MOST_NAMES_LISTED)}.`
    : "";
  byId("restricted").title = allowed?.join(", ") ?? "";
}
