/** From a model's files to a model that can be trusted: its version, its checksums, and then its values. */

import { checkManifest, checkTable } from "./checking.js";
import { DeliveryError, HashlangError } from "./errors.js";
import type { Manifest } from "./manifest.js";
import { sha256 } from "./sha256.js";
import { type ModelFile, type ModelSource, openerOf } from "./sources.js";

const [OLDEST_FORMAT, NEWEST_FORMAT] = [2, 4];
const REMEDY = "Copy or download the model again.";

export interface StoredModel {
  manifest: Manifest;
  counts: Uint8Array;
  gaps: Uint8Array;
  weights: Int8Array;
}

export async function readManifest({ place, bytes }: ModelFile): Promise<Manifest> {
  const text = new TextDecoder().decode(bytes).replaceAll("\r", "");
  let manifest: Manifest | undefined;
  try {
    manifest = JSON.parse(text);
  } catch {}
  if (typeof manifest?.format_version !== "number" || typeof manifest.checksum !== "string") {
    throw new DeliveryError(`${place} is damaged or cut short. ${REMEDY}`);
  }
  const { format_version: version, kind, checksum } = manifest;
  // Before the version, as upgrading would not help with another kind.
  if (version < OLDEST_FORMAT || kind !== "linear") {
    throw new HashlangError(
      `${place} has format version ${version} and the kind '${kind}', which needs Python. JavaScript reads only ` +
        "detectors: train one with `hashlang train --kind detector`.",
    );
  }
  if (version > NEWEST_FORMAT) {
    throw new HashlangError(
      `${place} has format version ${version}, newer than the ${NEWEST_FORMAT} that this hashlang reads. Upgrade hashlang.`,
    );
  }
  const at = text.lastIndexOf(checksum);
  const blanked = text.slice(0, at) + "0".repeat(64) + text.slice(at + 64);
  if ((await sha256(new TextEncoder().encode(blanked))) !== checksum) {
    throw new DeliveryError(`${place} is damaged or altered: it fails its checksum. ${REMEDY}`);
  }
  checkManifest(manifest);
  return manifest;
}

export async function verified({ place, bytes }: ModelFile, checksum: string): Promise<Uint8Array> {
  if ((await sha256(bytes)) === checksum) return bytes;
  throw new DeliveryError(`${place} is damaged, cut short or altered: it fails its checksum. ${REMEDY}`);
}

export async function loadModel(source?: ModelSource): Promise<StoredModel> {
  const open = await openerOf(source);
  const manifest = await readManifest(await open("model.json"));
  // One after the other: side by side, a download that a host holds back for another would look stalled.
  const read = async (name: string) => verified(await open(name), manifest.files[name]);
  const [counts, gaps, weights] = [await read("counts.bin"), await read("gaps.bin"), await read("weights.bin")];
  const model = { manifest, counts, gaps, weights: new Int8Array(weights.buffer, weights.byteOffset, weights.length) };
  checkTable(model);
  return model;
}
