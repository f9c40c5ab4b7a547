/** The text box: indenting, which file it holds, and replacing its text so that it can be had back. */

import { byId } from "./dom.js";
import { startOpening } from "./opening.js";

const box = byId("text");
const undoable = []; // { before, after } of each replacement, as setting `value` bypasses the browser's own undo
const redoable = [];
const kept = []; // the user's texts that were replaced
const examples = new Set(); // which are not worth keeping
const filenames = new Map(); // by text, so that a file's name comes back with it
let filename;

/** What the box holds. A file's name lasts through edits, until all of the text is replaced. */
export const content = () => ({ text: box.value, filename });

function notify(message, isRefusal = false) {
  byId("notice").textContent = message;
  byId("notice").classList.toggle("refusal", isRefusal);
  // On a phone, the button that opens a file is a screen further down.
  if (message) byId("notice").scrollIntoView({ block: "nearest" });
}

function leaveFile() {
  if (filename) filenames.set(box.value, filename);
  filename = undefined;
}

function put(text, name) {
  if (box.value.trim() && !examples.has(box.value) && !kept.includes(box.value)) kept.unshift(box.value);
  leaveFile();
  box.value = text;
  filename = name;
  if (kept.includes(box.value)) kept.splice(kept.indexOf(box.value), 1);
  byId("bring-back").hidden = !kept.length;
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  box.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
}

function replace(text, name) {
  const before = box.value;
  put(text, name);
  undoable.push({ before, after: box.value });
  redoable.length = 0;
}

export function showExample(text) {
  examples.add(text);
  replace(text);
}

function bringBack() {
  const current = box.value;
  replace(kept[0]);
  // To the back of the queue, so that pressing again reaches every kept text.
  if (kept[0] === current) kept.push(kept.shift());
  box.focus();
}

/** On a layout without Latin letters, shortcuts go by the key's place. */
function shortcutOf({ key = "", code }) {
  return (/^[\p{ASCII}\p{Script=Latin}]$/u.test(key) ? key : code?.replace("Key", ""))?.toLowerCase();
}

function undoOrRedo(event) {
  const key = shortcutOf(event);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  const [from, to] = key === "z" && !event.shiftKey ? [undoable, redoable] : [redoable, undoable];
  if (from.at(-1)?.after !== box.value) return;
  event.preventDefault();
  const { before, after } = from.pop();
  to.push({ before: after, after: before });
  put(before);
  box.setSelectionRange(before.length, before.length);
  box.focus();
}

// Deprecated, but the only way of editing that the browser's undo knows about.
const type = (text) => document.execCommand("insertText", false, text);

function indent() {
  const { value, selectionStart, selectionEnd } = box;
  if (selectionStart === selectionEnd) return type("\t");
  // A selection is indented, never typed over.
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const lines = value.slice(start, selectionEnd).replace(/^(?=.)/gm, "\t");
  const before = box.value;
  box.setRangeText(lines, start, selectionEnd, "select");
  undoable.push({ before, after: box.value });
  box.dispatchEvent(new InputEvent("input", { inputType: "formatIndent" }));
}

let escaped = false;

function indentOnTab(event) {
  const isPlainTab = event.key === "Tab" && !(event.shiftKey || event.ctrlKey || event.altKey || event.metaKey);
  if (isPlainTab && box.value && !escaped && !event.isComposing) {
    event.preventDefault();
    indent();
  }
  escaped = event.key === "Escape";
}

function beforeEdit() {
  if (box.selectionStart === 0 && box.selectionEnd >= box.value.trimEnd().length) leaveFile();
}

function afterEdit() {
  filename = /\S/.test(box.value) ? (filename ?? filenames.get(box.value)) : undefined;
  notify("");
}

export function startEditing() {
  box.addEventListener("keydown", indentOnTab);
  box.addEventListener("beforeinput", beforeEdit);
  box.addEventListener("input", afterEdit);
  addEventListener("keydown", undoOrRedo);
  byId("bring-back").addEventListener("click", bringBack);
  startOpening(replace, notify);
}
