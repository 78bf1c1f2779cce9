// One match's events, each delivered once and in order however often the connection drops.

import { get } from "../api.js";

const RETRY_MS = 2000;
// The server sends something every ten seconds.
const SILENCE_MS = 30000;

export class MatchFeed {
  #id;
  #query;
  #listener;
  #source = null;
  #received = 0;
  #batch = [];
  #timer = 0;
  #closed = false;

  /**
   * `listener` has messages(list), prompt(promptOrNull), connected(boolean) and gone(reason).
   * With a `seat`, it is told only what that person may know.
   */
  constructor(id, seat, listener) {
    this.#id = id;
    this.#query = seat ? `?seat=${seat}` : "";
    this.#listener = listener;
    this.#connect();
  }

  close() {
    this.#closed = true;
    this.#batch = [];
    this.#source.close();
    clearTimeout(this.#timer);
  }

  #connect() {
    const source = new EventSource(`/api/matches/${this.#id}/events${this.#query}`);
    this.#source = source;
    this.#expectMore();
    source.addEventListener("open", () => this.#listener.connected(true));
    source.addEventListener("message", (event) => this.#take(event));
    source.addEventListener("prompt", (event) => {
      this.#expectMore();
      this.#deliver();
      this.#listener.prompt(JSON.parse(event.data));
    });
    source.addEventListener("error", () => {
      this.#listener.connected(false);
      // The browser resumes a dropped stream itself, but gives up after an error status.
      if (source.readyState === EventSource.CLOSED) this.#recoverIn(RETRY_MS);
    });
  }

  #take(event) {
    this.#expectMore();
    const number = Number(event.lastEventId);
    if (number <= this.#received) return;
    this.#received = number;
    const message = JSON.parse(event.data);
    if (this.#batch.push(message) === 1) setTimeout(() => this.#deliver());
    if (message.messageType === "matchResult") {
      this.#deliver();
      this.close();
    }
  }

  #deliver() {
    if (this.#batch.length) this.#listener.messages(this.#batch.splice(0));
  }

  #expectMore() {
    this.#recoverIn(SILENCE_MS);
  }

  #recoverIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#recover(), ms);
  }

  async #recover() {
    this.#source.close();
    this.#listener.connected(false);
    try {
      const match = await get(`matches/${this.#id}`);
      if (this.#closed) return;
      if (match.finished && match.messageCount <= this.#received) {
        this.#listener.gone("The server lost the end of the match.");
      } else {
        this.#connect();
      }
    } catch (error) {
      if (this.#closed) return;
      if (error.status >= 400 && error.status < 500) this.#listener.gone(error.message);
      else this.#recoverIn(RETRY_MS);
    }
  }
}
