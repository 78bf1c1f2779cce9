// The strip above the stage that follows a series of games, and says what it shows.

import { get, post } from "../api.js";
import { isShowing, onEdit } from "../editor/editor.js";
import { noteWhoKeptForfeiting } from "../editor/forfeits.js";
import { MY_CODE } from "../editor/my-code.js";
import { recall, remember } from "../memory.js";
import { showProblem } from "../problem.js";
import { SeriesGames } from "./series-games.js";
import { tallyOf, verdictOn } from "./series-wording.js";

const ASK_MS = 500;
const strip = document.querySelector("#series");
const part = (name) => strip.querySelector(`.${name}`);

export class SeriesStrip {
  /** The series' `id`, and what it was played with: `game`, `options`, `chosen` and `versions`. */
  #current = null;
  #latest = null;
  /** The game that is on screen, and its `options`. */
  #setting = null;
  #games = new SeriesGames((series, game) => this.#open(series, game));
  #onOpen;

  /** `onOpen` is given a game's match, and who sat in it. */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    part("stop").addEventListener("click", () => this.#stop());
    part("close").addEventListener("click", () => {
      this.#stop();
      this.#set(null);
    });
    onEdit(() => this.#showChanges());
    const earlier = recall("series");
    this.#set(earlier?.game ? earlier : null);
  }

  /** A series is shown only under its own game. */
  showFor(game, options) {
    this.#setting = game && { game, options };
    this.#showChanges();
  }

  follow(series, context) {
    this.#set({ id: series.id, ...context });
    this.#show(series);
    strip.scrollIntoView({ block: "center" }); // On a narrow screen it is below the editor.
  }

  #set(current) {
    this.#current = current;
    remember("series", current);
    this.#latest = null;
    strip.hidden = true;
    if (current) this.#poll(current);
  }

  async #poll(current) {
    while (current === this.#current) {
      const answer = await get(`series/${current.id}`).catch((error) => ({ error }));
      if (current !== this.#current) return;
      if (answer.error?.status >= 400 && answer.error.status < 500) {
        if (!strip.hidden) showProblem("The games are gone", answer.error.message);
        this.#set(null);
      } else if (!answer.error) this.#show(answer);
      if (answer.finished) return noteWhoKeptForfeiting(answer, current.versions);
      await new Promise((resolve) => setTimeout(resolve, ASK_MS));
    }
  }

  #stop() {
    // If this fails, the server stops it when nobody asks after it.
    post(`series/${this.#current.id}/stop`).catch(() => {});
  }

  #show(series) {
    const { games, played, finished } = series;
    const verdict = verdictOn(series);
    this.#latest = series;
    // It is read aloud whenever it is set.
    if (part("verdict").textContent !== verdict) part("verdict").textContent = verdict;
    part("tally").textContent = tallyOf(series);
    Object.assign(part("progress"), { max: games, value: played, hidden: finished });
    part("stop").hidden = finished;
    part("forfeits").textContent = series.forfeitNotes.join(" ");
    this.#games.show(series);
    this.#showChanges();
  }

  #showChanges() {
    const [then, now] = [this.#current, this.#setting];
    strip.hidden = !this.#latest || then.game.id !== now?.game.id;
    if (strip.hidden) return;
    const code = then.versions[then.chosen.indexOf(MY_CODE)];
    const changed = [
      code && !isShowing(code) && "your code",
      then.game.version !== now.game.version && "the game",
      JSON.stringify(then.options) !== JSON.stringify(now.options) && "the options",
    ].filter(Boolean);
    part("changes").textContent = changed.length ? `Changed since: ${changed.join(", ")}.` : "";
  }

  #open(series, game) {
    const { chosen, versions } = this.#current;
    const names = [...series.players, series.baseline];
    const bySeat = (all) => game.players.map((name) => all[names.indexOf(name)]);
    const isBaselines = game.players.includes(series.baseline);
    const seating = { players: bySeat(chosen), versions: bySeat(versions), isBaselines };
    post(`series/${series.id}/games/${game.number}/open`)
      .then((match) => this.#onOpen(match, seating))
      .catch((error) => showProblem("That game did not open", error.message));
  }
}
