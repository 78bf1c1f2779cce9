// What a projector shows of a game for one: the places, counted down from last to first.

import { element } from "#player/shared/dom.js";
import { button, score } from "#report/formatting.js";
import { listGames } from "#report/game-list.js";
import { leadersList, MOST_LEADERS } from "#report/leaders.js";
import { results } from "#report/results.js";

const { standings, played } = results;
const PODIUM = 3;

const gamesOf = (name) => played.filter((game) => game.players[0] === name);
const gamesButton = (name) =>
  button("button.link", () => listGames(`Games of ${name}`, gamesOf(name)), name);

export class ScoresShow {
  static steps = standings.length;
  static stepName = "bot";
  static roundName = "Up to the top three";
  /** How many places, from the top, are still to come. */
  #hidden;

  constructor(revealed) {
    this.#hidden = standings.length - revealed;
  }

  endOfRound() {
    return standings.length - Math.min(PODIUM, this.#hidden);
  }

  comingGames() {
    return gamesOf(standings[this.#hidden - 1]?.name);
  }

  scene() {
    const start = Math.max(0, Math.min(this.#hidden - PODIUM, standings.length - MOST_LEADERS));
    const rows = standings.map(({ rank, name, meanScore }, place) => {
      if (place < this.#hidden) return { mark: place + 1, name: "?" };
      const state = place === this.#hidden ? "newest" : null;
      return { rank, mark: rank, name: gamesButton(name), figure: score(meanScore), state };
    });
    const list = leadersList("Mean scores", rows.slice(start, start + MOST_LEADERS));
    return element("div.league.alone", {}, list);
  }

  caption() {
    const { name, meanScore } = standings[this.#hidden];
    return meanScore === null ? `${name} finished no game` : `${name} scores ${score(meanScore)}`;
  }
}
