// Joins a match on the server to the player in the frame.

import { post } from "../api.js";
import { showProblem } from "../problem.js";
import { hideHandOver, offerCover, showCover } from "./hand-over.js";
import { MatchFeed } from "./match-feed.js";
import { MatchNotes } from "./match-notes.js";

const connection = document.querySelector("#connection");

export class WatchedMatch {
  /** Whether the server is still playing it. The player may be many turns behind. */
  running = true;
  /** The turn on screen. */
  turn = 0;
  notes;
  #path;
  #player;
  #settings;
  #feed;
  #prompt = null;
  #stopping = false;
  #forfeitsTold = 0;
  /** If people share the screen and have secrets from each other, the one whose view is fetched. */
  #seat = null;
  /** Whether the screen is between two such people, so that the player is shown nothing. */
  #isCovered = false;
  /** How many messages had come when a person was last asked. */
  #askedAt = 0;

  /**
   * `settings.catchUp` messages are hurried through. With a `turn`, a finished match opens paused
   * there. The rest are listeners: `onCover`, `onEnd`, `onLost`, `onForfeit` and `onResult`.
   */
  constructor(match, player, settings) {
    this.id = match.id;
    this.shown = match;
    this.#path = `matches/${match.id}`;
    this.#player = player;
    this.#settings = settings;
    if (match.secretSeats.length > 1 && !match.finished) {
      [this.#seat, this.#isCovered] = [match.secretSeats[0], true];
      showCover();
    }
    this.#follow(settings.catchUp);
  }

  async move(move) {
    const prompt = this.#prompt;
    if (!prompt) return;
    try {
      await post(`${this.#path}/moves`, { prompt: prompt.number, move });
    } catch (error) {
      if (this.#prompt !== prompt || error.status === 409) return;
      const notSent = `Your move was not sent. ${error.message}`;
      this.#player.send({ type: "prompt", prompt: { ...prompt, notSent } });
    }
  }

  /** Ends the match, and shows how it ended. */
  async stop() {
    this.#stopping = true;
    if (this.running) await post(`${this.#path}/stop`);
    else this.#player.send({ type: "skipToEnd" });
  }

  /** Ends the match, and shows no more of it. */
  async leave() {
    const wasRunning = this.running;
    this.#feed.close();
    this.#end();
    // If this fails, the server stops the match itself when nobody watches it.
    if (wasRunning) await post(`${this.#path}/stop`).catch(() => {});
  }

  /** From the first message. */
  #follow(catchUp) {
    this.#feed?.close();
    this.#prompt = null;
    this.notes = new MatchNotes();
    this.#player.send({ type: "begin", live: true, catchUp, takesPins: true });
    this.#feed = new MatchFeed(this.id, this.#seat, {
      messages: (messages) => this.#take(messages),
      prompt: (prompt) => this.#ask(prompt),
      connected: (connected) => {
        connection.textContent = connected ? "" : "Connection lost. Reconnecting…";
      },
      gone: (reason) => {
        this.#feed.close();
        this.#end();
        showProblem("The match is gone", reason);
        this.#settings.onLost();
      },
    });
  }

  #take(messages) {
    const { turn, onEnd, onForfeit, onResult } = this.#settings;
    if (!this.#isCovered) this.#player.send({ type: "messages", messages });
    for (const message of messages) this.notes.add(message);
    const { forfeits, result } = this.notes;
    while (this.#forfeitsTold < forfeits.length) {
      const forfeit = forfeits[this.#forfeitsTold++];
      onForfeit?.(forfeit);
    }
    if (!result) return;
    if (this.#isCovered) return this.#uncover(this.#seat);
    this.#end();
    if (result.reason === "game_error") showProblem("The game has a bug", result.detail);
    onResult?.(this.notes);
    if (turn !== undefined) this.#player.send({ type: "seek", turn });
    onEnd();
  }

  #ask(prompt) {
    // A prompt is repeated as a heartbeat, which must not wipe a half-typed move.
    if (prompt?.number === this.#prompt?.number) return;
    this.#prompt = prompt;
    const isAnothers = prompt && this.#seat && (this.#isCovered || prompt.player !== this.#seat);
    this.#player.send({ type: "prompt", prompt: isAnothers ? null : prompt });
    if (isAnothers) this.#handOver(prompt.player);
    else if (!this.#isCovered) hideHandOver();
    if (prompt) this.#askedAt = this.notes.count;
  }

  /** Whoever has just moved may first look at what came of it. */
  #handOver(seat) {
    const next = { seat, name: this.notes.names[seat - 1] };
    const cover = () => this.#cover(next);
    if (this.#isCovered || this.notes.count === this.#askedAt) cover();
    else offerCover(next, cover);
  }

  #cover(next) {
    if (!this.#isCovered) this.#settings.onCover();
    this.#isCovered = true;
    showCover(next, () => this.#uncover(next.seat));
  }

  #uncover(seat) {
    [this.#seat, this.#isCovered] = [seat, false];
    hideHandOver();
    this.#follow(this.notes.count);
    this.#player.focus();
  }

  #end() {
    this.running = false;
    connection.textContent = "";
    this.#ask(null);
    hideHandOver();
    if (this.#stopping) this.#player.send({ type: "skipToEnd" });
  }
}
