// A list of games, each a click away from being watched.

import { byId, element } from "#player/shared/dom.js";
import { button, inWords, listed, number, score, table } from "#report/formatting.js";
import { openDialog } from "#report/history.js";
import { results } from "#report/results.js";
import { watch } from "#report/watch.js";

const PAGE = 100;

function verdict({ ranks, players }) {
  if (!ranks) return "Void";
  if (results.isSolo) return "Ended";
  const first = players.filter((_, seat) => ranks[seat] === 1);
  if (first.length === 1) return `${first[0]} won`;
  return first.length === players.length ? "Draw" : `${listed(first)} tied`;
}

function outcome(game) {
  const { reason, detail } = game;
  const summary = reason === "rules" ? verdict(game) : `${verdict(game)} (${inWords(reason)})`;
  if (!detail) return summary;
  return element("details", {}, element("summary", {}, summary), element("pre", {}, detail));
}

/** Best first, each with its seat, its score and any forfeit. */
function places({ players, ranks, scores, forfeits }) {
  const seats = [...players.keys()].sort((a, b) => (ranks ? ranks[a] - ranks[b] : 0));
  const lines = seats.map((seat) => {
    const forfeit = forfeits.find(([player]) => player === seat + 1);
    const notes = [`seat ${seat + 1}`, scores && `score ${score(scores[seat])}`];
    notes.push(forfeit && inWords(forfeit[1]));
    const about = element("span.muted", {}, ` ${notes.filter(Boolean).join(", ")}`);
    return element("li", { value: ranks?.[seat] }, players[seat], about);
  });
  return element(ranks ? "ol.places" : "ul.places", {}, lines);
}

/** By heading. A phone shows at most three. */
function ownColumns() {
  const scores = (game) => game.scores?.map(score).join(" : ");
  const player = (seat) => (game) => game.players[seat];
  if (results.isSolo) return { Bot: player(0), Score: scores, Result: outcome };
  if (results.seats > 2) return { Places: places, Result: outcome };
  return { "Player 1": player(0), "Player 2": player(1), Result: outcome, Scores: scores };
}

const fromHere = (game, games) => games.slice(games.indexOf(game));

const COLUMNS = {
  Game: (game, games) =>
    button("button.link", () => watch(fromHere(game, games)), `Watch ${game.number}`),
  ...ownColumns(),
  Turns: (game) => number(game.turns),
  Seed: (game) => `${game.seed}`,
};

function row(game, games) {
  const cells = Object.values(COLUMNS).map((contents) => element("td", {}, contents(game, games)));
  return element("tr", {}, cells);
}

export function listGames(title, games) {
  const rowsFrom = (start, count) =>
    games.slice(start, start + count).map((game) => row(game, games));
  const list = table("games", Object.keys(COLUMNS), rowsFrom(0, PAGE));
  const body = list.tBodies[0];
  const more = button("button.more", showMore, "Show more");
  more.hidden = games.length <= PAGE;

  function showMore() {
    const rows = rowsFrom(body.rows.length, 5 * PAGE);
    body.append(...rows);
    rows[0].querySelector("button").focus();
    more.hidden = body.rows.length === games.length;
  }

  byId("games-title").textContent = title;
  byId("games-list").replaceChildren(list, more);
  openDialog(byId("games"));
  body.querySelector("button")?.focus();
}
