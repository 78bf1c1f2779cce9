// What a projector shows of a tournament whose bots meet: a step for each table.

import { element } from "#player/shared/dom.js";
import { listed, number, versus } from "#report/formatting.js";
import { leadersList, MOST_LEADERS } from "#report/leaders.js";
import { results } from "#report/results.js";
import { bracket, placesAt, roundCards, tieRule } from "#report/rounds.js";

const steps = results.pairings.filter((pairing) => !pairing.isBye);
const stepOf = new Map(steps.map((pairing, index) => [pairing, index]));
const MOST_TIES_ON_SCREEN = 8;
const MOST_ROUNDS_ON_SCREEN = 4;

export class MatchesShow {
  static steps = steps.length;
  static stepName = "match";
  static roundName = "Next round";
  #revealed;

  constructor(revealed) {
    this.#revealed = revealed;
  }

  get #isOver() {
    return this.#revealed === steps.length;
  }

  get #round() {
    return steps[Math.max(0, this.#revealed - 1)]?.round ?? 1;
  }

  #state = (pairing) => {
    if (pairing.isBye) return "shown";
    const ago = this.#revealed - stepOf.get(pairing);
    return ago <= 0 ? "hidden" : ago === 1 ? "newest" : "shown";
  };

  endOfRound() {
    const next = steps.findIndex((pairing) => pairing.round > steps[this.#revealed]?.round);
    return next === -1 ? steps.length : next;
  }

  /** The games of the next step, and of the rest of its round. */
  comingGames() {
    return steps.slice(this.#revealed, this.endOfRound()).flatMap((pairing) => pairing.games);
  }

  scene() {
    if (results.isBracket) return this.#bracket();
    const round = this.#round;
    const name = results.isKnockout
      ? results.roundNames[round - 1]
      : `Round ${round} of ${results.totalRounds}`;
    const cards = [element("h2", {}, name), roundCards(round, this.#state)];
    return element("div.league", {}, element("section.scrolls", {}, cards), this.#leaders());
  }

  caption() {
    const pairing = steps[this.#revealed - 1];
    if (pairing.games.length === 0) return versus(pairing.players);
    const places = placesAt(pairing);
    const won = places.filter((side) => side.won).map((side) => side.label);
    const rule = tieRule(pairing) ? ` ${tieRule(pairing)}` : "";
    if (places.length === 2) {
      const [one, other] = places;
      const points = `${number(one.points)}–${number(other.points)}`;
      return `${one.label} ${one.won ? "beats" : "draws with"} ${other.label}, ${points}${rule}`;
    }
    if (won.length === 0) return "The table is level";
    const [one, several] = results.isKnockout
      ? ["goes on", "go on"]
      : ["takes the table", "share the table"];
    return `${listed(won)} ${won.length === 1 ? one : several}${rule}`;
  }

  #bracket() {
    const round = this.#round;
    // Once they are over, rounds too long for the screen make way for the rest.
    const firstShort = 1 + results.rounds.findIndex((ties) => ties.length <= MOST_TIES_ON_SCREEN);
    const firstRound = Math.min(round, firstShort || round);
    const drawn = bracket(this.#state, firstRound, firstRound + MOST_ROUNDS_ON_SCREEN - 1);
    drawn.style.setProperty("--ties", results.rounds[firstRound - 1].length);
    drawn.style.setProperty("--columns", drawn.children.length);
    return drawn;
  }

  #leaders() {
    const isFinal = this.#isOver && !results.roundsWithheld;
    if (results.isKnockout && !isFinal) {
      const shown = results.rounds[this.#round - 1].filter((tie) => this.#state(tie) !== "hidden");
      const rows = shown.flatMap((tie) => tie.through).map((name) => ({ name, mark: "✓" }));
      return leadersList("Going on", rows);
    }
    const table = this.#isOver ? results.standings : this.#pointsSoFar();
    const rows = table.slice(0, MOST_LEADERS).map(({ rank, name, points }, place) => ({
      name,
      rank: points > 0 ? rank : null,
      mark: points > 0 || this.#isOver ? rank : "–",
      figure: results.isKnockout ? results.stages[place] : number(points),
    }));
    return leadersList(isFinal ? "Final standings" : "Points so far", rows);
  }

  #pointsSoFar() {
    const totals = new Map(results.standings.map((row) => [row.name, 0]));
    const add = (name, points) => totals.has(name) && totals.set(name, totals.get(name) + points);
    for (const pairing of results.pairings) {
      const { players, games, round, isBye } = pairing;
      if (isBye) {
        if (this.#revealed > 0 && round <= this.#round) add(players[0], results.byePoints);
      } else if (this.#state(pairing) !== "hidden") {
        for (const name of new Set(players)) add(name, results.pointsIn(games, name));
      }
    }
    // Level bots go by name, since their final order would give the ending away.
    const rows = [...totals].map(([name, points]) => ({ name, points: Number(points.toFixed(3)) }));
    rows.sort((a, b) => b.points - a.points || a.name.localeCompare(b.name));
    const rankOf = (row) => 1 + rows.findIndex((other) => other.points === row.points);
    return rows.map((row) => ({ ...row, rank: rankOf(row) }));
  }
}
