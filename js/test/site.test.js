import assert from "node:assert/strict";
import { test } from "node:test";
import * as engine from "../site/engine.js";

test("of the calls that wait for the page's worker, only the latest is made", async () => {
  const posted = [];
  let worker;
  globalThis.Worker = class {
    constructor() {
      worker = this;
      queueMicrotask(() => this.onmessage({ data: { status: {} } }));
    }
    postMessage({ method, given }) {
      posted.push(given.text);
      if (method === "describe") queueMicrotask(reply);
    }
  };
  const reply = () => worker.onmessage({ data: { result: posted.at(-1) } });
  await engine.start(() => {});

  const abandoning = new AbortController();
  const calls = Promise.allSettled([
    ...["a", "ab", "abc"].map((text) => engine.explain({ text })),
    engine.segment({ text: "abandoned" }, abandoning.signal),
  ]);
  abandoning.abort();
  reply();
  reply();
  const outcomes = (await calls).map(({ value, reason }) => value ?? reason.superseded ?? reason.name);
  assert.deepEqual(outcomes, ["a", true, "abc", "AbortError"]);
  assert.deepEqual(posted.slice(1), ["a", "abc"]);
});
