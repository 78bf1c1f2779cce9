// Everyone against everyone.

import { element } from "#player/shared/dom.js";
import { number } from "#report/formatting.js";
import { listGames } from "#report/game-list.js";
import { gridCell, gridView } from "#report/grid.js";
import { results } from "#report/results.js";

const names = results.standings.map((row) => row.name);
const MOST_NAMED_COLUMNS = 10;
// A thousand would be a million cells, nearly all empty.
const MOST_SQUARE = 100;
// At larger tables some bots meet more often than others, so totals could not be compared.
const showsShares = results.seats > 2;

function gamesByPlaces() {
  const places = new Map(names.map((name, place) => [name, place]));
  const grid = names.map(() => new Map());
  for (const game of results.played) {
    const seated = new Set(game.players.flatMap((name) => places.get(name) ?? []));
    for (const one of seated) {
      for (const other of seated) {
        if (one === other) continue;
        if (!grid[one].has(other)) grid[one].set(other, []);
        grid[one].get(other).push(game);
      }
    }
  }
  return grid;
}

function cell(name, opponent, games, after = "") {
  if (!games) return element(name === opponent ? "td.self" : "td");
  const ours = results.pointsAgainst(games, name, opponent);
  const theirs = results.pointsAgainst(games, opponent, name);
  const all = ours + theirs || 1;
  const text = showsShares ? `${Math.round((100 * ours) / all)}%` : number(ours);
  return gridCell(text + after, `${name} ${ours}, ${opponent} ${theirs}`, (ours - theirs) / all);
}

function watch(grid, row, column) {
  listGames(`${names[row]} against ${names[column]}`, grid[row].get(column));
}

function squareView(grid) {
  const isSmall = names.length <= MOST_NAMED_COLUMNS;
  const what = showsShares
    ? "How often each row finished above each column, a tie being half."
    : "Each row's points against each column.";
  return gridView({
    kind: isSmall ? "cross.named" : "cross",
    note: `${what} Choose one to watch the games.`,
    headings: names.map((name, place) => (isSmall ? name : `${place + 1}`)),
    cellAt: (row, column) => cell(names[row], names[column], grid[row].get(column)),
    onChoose: (row, column) => watch(grid, row, column),
  });
}

/** Each row has only its own opponents. */
function listView(grid) {
  const met = grid.map((games) => [...games.keys()]);
  const most = Math.max(0, ...met.map((opponents) => opponents.length));
  const what = showsShares ? "how often it finished above that bot" : "its points against that bot";
  return gridView({
    kind: "cross.listed",
    note: `Each bot's opponents, in the order that it met them: ${what}, and that bot's row. Choose one to watch the games.`,
    headings: Array.from({ length: most }, (_, column) => `${column + 1}`),
    cellAt(row, column) {
      const other = met[row][column];
      if (other === undefined) return null;
      return cell(names[row], names[other], grid[row].get(other), ` v #${other + 1}`);
    },
    onChoose: (row, column) => watch(grid, row, met[row][column]),
  });
}

export const crossTableView = () =>
  (names.length <= MOST_SQUARE ? squareView : listView)(gamesByPlaces());
