/** Downloads the model, however many tries that takes, and then answers the page's calls. */

import { download } from "../dist/downloading.js";
import { DeliveryError } from "../dist/errors.js";
import { Detector, fence, tag } from "../dist/index.js";
import { readManifest, verified } from "../dist/loading.js";
import { insist } from "./insisting.js";

const files = {};
const announce = (status) => self.postMessage({ status });

/** Returns what `check` makes of the file. */
function fetchWhole(name, check) {
  const url = new URL(`hashlang/model/${name}`, import.meta.url);
  const before = Object.values(files).reduce((sum, bytes) => sum + bytes.length, 0);
  const onProgress = (received) => announce({ received: before + received, total: MODEL_BYTES });
  return insist(announce, async (patienceMs, tries) => {
    // A cache may hold an older model's file, or the very reply that was wrong.
    const bytes = await download(url, { patienceMs, onProgress, cache: tries ? "reload" : "no-cache" }).catch(() => {
      throw new Error(`The download of ${name} failed.`);
    });
    try {
      const checked = await check({ place: name, bytes });
      files[name] = bytes;
      return checked;
    } catch (error) {
      if (error instanceof DeliveryError) throw new Error(`The download of ${name} was incomplete or damaged.`);
      throw Object.assign(error, { final: true });
    }
  });
}

async function load() {
  announce({ received: 0, total: MODEL_BYTES });
  const manifest = await fetchWhole("model.json", readManifest);
  for (const [name, checksum] of Object.entries(manifest.files)) {
    await fetchWhole(name, (file) => verified(file, checksum));
  }
  return Detector.load(files);
}

const loading = load();

const METHODS = {
  describe: (detector) => ({
    rejectsProse: detector.rejectsProse,
    ofCode: true,
    expectsFilenames: true,
    allowed: null,
  }),
  explain: (detector, { text, filename }) => detector.explain(text, { filename }),
  segment: (detector, { text }) => detector.segment(text),
  fence: (detector, { text, ...options }) => fence(tag(text, { detector, ...options }), { detector, ...options }),
};

self.onmessage = async ({ data: { method, given } }) => {
  try {
    self.postMessage({ result: METHODS[method](await loading, given) });
  } catch (error) {
    self.postMessage({ error: error.message });
  }
};
