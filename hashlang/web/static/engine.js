/**
 * Asks `hashlang serve`. The static site swaps this one file for js/site/engine.js, which asks a web worker.
 * Both give the npm package's results, and throw errors whose `final` says that asking again is of no use.
 * The worker's may also be `superseded`, by a call with a newer text.
 */

// More than a detector reads, and less than the server accepts.
const MOST_UNITS_EXPLAINED = 1_100_000;

export const privacy = "What you paste is neither stored nor logged.";
export const waitingFor = "Waiting for the server…";
export const silence = "The server did not reply. Is hashlang serve still running?";

async function call(route, signal, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  let result;
  try {
    response = await fetch(`api/${route}`, { signal, ...(body ? post : { cache: "no-store" }) });
    result = await response.json();
  } catch {
    if (!response || response.ok) throw new Error(silence);
  }
  if (response.ok) return result;
  const final = response.status < 500 && ![408, 429].includes(response.status);
  throw Object.assign(new Error(result?.detail ?? `The server replied with error ${response.status}.`), { final });
}

/** The server counts code points, and JavaScript UTF-16 units. Offsets must be asked for in order. */
function unitCounter(text) {
  let point = 0;
  let unit = 0;
  return (offset) => {
    for (; point < offset; point++) unit += text.codePointAt(unit) > 0xffff ? 2 : 1;
    return unit;
  };
}

function inUnits(text, places) {
  const unitOf = unitCounter(text);
  return places.map((place) => ({ ...place, start: unitOf(place.start), end: unitOf(place.end) }));
}

/** Resolves once the other calls can be made. The server has its model already. */
export async function start(_announce) {}

export async function describe(signal) {
  const { rejects_prose, of_code, expects_filenames, languages_restricted: allowed } = await call("health", signal);
  return { rejectsProse: rejects_prose, ofCode: of_code, expectsFilenames: expects_filenames, allowed };
}

export async function explain({ text, filename }, signal) {
  const body = { text: text.slice(0, MOST_UNITS_EXPLAINED), filename };
  const { runner_up, spans, read, ...detection } = await call("explain", signal, body);
  const unitOf = unitCounter(text);
  return { detection, runnerUp: runner_up, spans: inUnits(text, spans), read: read.map((range) => range.map(unitOf)) };
}

export async function segment({ text }, signal) {
  return inUnits(text, (await call("segment", signal, { text })).segments);
}

export async function fence({ text, only, minConfidence }, signal) {
  return (await call("fence", signal, { text, only, min_confidence: minConfidence })).text;
}
