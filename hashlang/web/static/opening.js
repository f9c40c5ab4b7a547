/** Files that are chosen or dropped. */

import { byId } from "./dom.js";

const MOST_BYTES = 2_000_000;
const BY_MARK = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Throws the end of a sentence about the file. */
async function textOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`is over ${MOST_BYTES / 1e6} MB and was not opened. Paste a part of it.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("could not be read. Is it a folder?");
  });
  const encoding = BY_MARK[new Uint8Array(buffer).subarray(0, 2).join()] ?? "utf-8";
  if (new TextDecoder(encoding).decode(buffer).includes("\0")) {
    throw new Error("is binary data, not text, and was not opened.");
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    throw new Error("is not UTF-8 and was not opened, as letters would be lost. Save it as UTF-8, or paste its text.");
  }
}

/** Calls `show(text, name)` for a file that can be read, and `notify(message, isRefusal)` for every file. */
export function startOpening(show, notify) {
  async function open([file, ...others]) {
    if (!file) return;
    try {
      show(await textOf(file), file.name);
      notify(`Opened ${file.name}${others.length ? ", the first of those files" : ""}.`);
    } catch (error) {
      notify(`${file.name} ${error.message}`, true);
    }
  }

  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Anywhere on the page, or the browser would leave it for the file.
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer.files);
  }

  for (const name of ["dragover", "dragleave", "drop"]) addEventListener(name, drag);
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    open(target.files);
    target.value = "";
  });
}
