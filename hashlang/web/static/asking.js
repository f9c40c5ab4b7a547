/** Keeps an answer in step with a changing text, however slow or absent the replies are. */

import { silence } from "./engine.js";

const TYPING_PAUSE_MS = 80;
const SHOW_WAITING_MS = 300;
const OVERTAKE_MS = 1000; // after this long, a newer text no longer queues behind a request
const MOST_IN_FLIGHT = 2;
const FIRST_TIMEOUT_MS = 6000;
const LONGEST_TIMEOUT_MS = 48_000;
const RETRY_MS = 2000;

export class Asker {
  #handlers;
  #text;
  #edits = 0; // numbers the texts, so that an old reply never replaces a newer one
  #asked = 0;
  #shown = 0;
  #inFlight = [];
  #timeout = FIRST_TIMEOUT_MS;
  #nextTry;
  #waitingSign;

  /** `handlers` has ask(text, signal), show(text, result), fail(error) and wait(isWaiting). */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** With `pause`, nothing is asked until the text has stayed the same for so many milliseconds. */
  update(text, pause = 0) {
    this.#text = text;
    this.#edits++;
    this.#waitingSign ??= setTimeout(() => this.#handlers.wait(true), SHOW_WAITING_MS);
    if (pause) {
      clearTimeout(this.#nextTry);
      this.#nextTry = undefined;
    }
    this.#tryIn(pause || TYPING_PAUSE_MS);
  }

  /** Wants no answer, not even to what was already asked. */
  stop() {
    this.#asked = this.#shown = ++this.#edits;
    this.#stopWaiting();
  }

  #stopWaiting() {
    clearTimeout(this.#waitingSign);
    this.#waitingSign = undefined;
    this.#handlers.wait(false);
  }

  // A pending try is not put off, or steady typing would get no answer.
  #tryIn(delay) {
    this.#nextTry ??= setTimeout(() => {
      this.#nextTry = undefined;
      if (this.#asked === this.#edits) return;
      const isRecent = ({ started }) => performance.now() - started < OVERTAKE_MS;
      if (this.#inFlight.length >= MOST_IN_FLIGHT || this.#inFlight.some(isRecent)) this.#tryIn(TYPING_PAUSE_MS);
      else this.#ask(this.#text, this.#edits);
    }, delay);
  }

  async #ask(text, edit) {
    const request = { started: performance.now() };
    const signal = AbortSignal.timeout(this.#timeout);
    this.#asked = edit;
    this.#inFlight.push(request);
    let result;
    try {
      result = await this.#handlers.ask(text, signal);
    } catch (error) {
      // A reply that always takes longer than the timeout must get through in the end.
      if (signal.aborted) this.#timeout = Math.min(2 * this.#timeout, LONGEST_TIMEOUT_MS);
      if (edit > this.#shown && !error.superseded) this.#fail(signal.aborted ? new Error(silence) : error, edit);
      return;
    } finally {
      this.#inFlight.splice(this.#inFlight.indexOf(request), 1);
    }
    this.#timeout = Math.max(FIRST_TIMEOUT_MS, 2 * Math.ceil(performance.now() - request.started));
    if (edit <= this.#shown) return;
    this.#settle(edit);
    this.#handlers.show(text, result);
  }

  #settle(edit) {
    this.#shown = edit;
    this.#stopWaiting();
    if (edit < this.#edits) this.#waitingSign = setTimeout(() => this.#handlers.wait(true), SHOW_WAITING_MS);
  }

  #fail(error, edit) {
    this.#settle(edit);
    this.#handlers.fail(error);
    if (error.final || edit < this.#edits) return;
    this.#edits++;
    this.#tryIn(RETRY_MS);
  }
}
