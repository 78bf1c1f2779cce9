// A game for one: every bot's score on every seed.

import { inWords, score } from "#report/formatting.js";
import { gridCell, gridView } from "#report/grid.js";
import { results } from "#report/results.js";
import { watch } from "#report/watch.js";

const MOST_SEEDS = 100;
const names = results.standings.map((row) => row.name);

/** Each is a map of games by bot. */
function seeds() {
  const bySeed = new Map();
  for (const game of results.played) {
    if (!bySeed.has(game.seed)) bySeed.set(game.seed, new Map());
    bySeed.get(game.seed).set(game.players[0], game);
  }
  return [...bySeed.values()];
}

function rangeOf(games) {
  const scores = [...games.values()].flatMap((game) => game.scores ?? []);
  return [Math.min(...scores), Math.max(...scores)];
}

function cell({ players, seed, ranks, scores, reason }, [least, most]) {
  const title = `${players[0]}, seed ${seed}${reason === "rules" ? "" : ` (${inWords(reason)})`}`;
  if (!ranks) return gridCell("void", title, 0);
  return gridCell(score(scores[0]), title, (2 * scores[0] - least - most) / (most - least || 1));
}

export function seedsView() {
  const all = seeds();
  const shown = all.slice(0, MOST_SEEDS);
  const ranges = shown.map(rangeOf);
  const which = all.length > shown.length ? `the first ${MOST_SEEDS} seeds` : "each seed";
  const gameAt = (row, column) => shown[column].get(names[row]);
  return gridView({
    kind: "cross",
    note: `The scores on ${which}, with the best in green. Choose one to watch the game.`,
    headings: shown.map((_, column) => `${column + 1}`),
    cellAt: (row, column) => cell(gameAt(row, column), ranges[column]),
    onChoose: (row, column) => watch([gameAt(row, column)]),
  });
}
