/** Takes the place of the server's engine.js in the static site, and asks a web worker instead. */

import { insist } from "./insisting.js";

export const privacy = "It runs in your browser: what you paste is sent nowhere.";
export const waitingFor = "Working…";
export const silence = "The detector is taking long.";

// A worker cannot be interrupted, so calls wait here, where those that nobody wants any more can be dropped.
const waiting = new Set();
let running;
let worker;

function call(method, given, signal) {
  return new Promise((resolve, reject) => {
    const asked = { method, given, resolve, reject };
    for (const older of waiting) {
      if (older.method !== method || older.given.text === given.text) continue;
      drop(older, Object.assign(new Error("The text has changed since."), { superseded: true }));
    }
    signal?.addEventListener("abort", () => drop(asked, signal.reason));
    waiting.add(asked);
    if (signal?.aborted) drop(asked, signal.reason);
    if (!running) runNext();
  });
}

function drop(asked, reason) {
  waiting.delete(asked);
  asked.reject(reason);
}

function runNext() {
  [running] = waiting;
  if (waiting.delete(running)) worker.postMessage({ method: running.method, given: running.given });
}

function settle({ result, error }) {
  if (error) running.reject(Object.assign(new Error(error), { final: true }));
  else running.resolve(result);
  runNext();
}

/** A worker reports as soon as it runs, so one that is silent has not arrived whole. */
function startWorker(announce, patienceMs, tries) {
  // Under another address, as a cache may hold the reply that was wrong.
  const url = new URL(tries ? `worker.js?${Date.now()}` : "worker.js", import.meta.url);
  const started = new Worker(url, { type: "module" });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => started.onerror(), patienceMs);
    started.onerror = () => {
      started.terminate();
      reject(new Error("The download of the detector's code failed."));
    };
    started.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(started);
      if (data.status) announce(data.status);
      else settle(data);
    };
  });
}

export async function start(announce) {
  worker = await insist(announce, (patienceMs, tries) => startWorker(announce, patienceMs, tries));
  await describe();
}

export const describe = (signal) => call("describe", {}, signal);
export const explain = (given, signal) => call("explain", given, signal);
export const segment = (given, signal) => call("segment", given, signal);
export const fence = (given, signal) => call("fence", given, signal);
