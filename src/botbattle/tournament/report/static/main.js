// Shows the view that the address names.

import { byId, element } from "#player/shared/dom.js";
import { crossTableView } from "#report/cross-table.js";
import { counted } from "#report/formatting.js";
import { closeLeftDialogs } from "#report/history.js";
import { presentationView } from "#report/presentation.js";
import { results } from "#report/results.js";
import { roundsView } from "#report/rounds.js";
import { seedsView } from "#report/seeds.js";
import { standingsView } from "#report/standings.js";
import { followUpdates } from "#report/updates.js";
import { watch } from "#report/watch.js";

const VIEWS = new Map([
  ["#standings", standingsView],
  ...(results.isSolo
    ? [["#seeds", seedsView]]
    : [
        ["#rounds", roundsView],
        ["#cross-table", crossTableView],
      ]),
  ["#present", presentationView],
]);

function show() {
  const hash = VIEWS.has(location.hash) ? location.hash : "#standings";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === hash ? "page" : null;
  }
  document.body.classList.toggle("presenting", hash === "#present");
  byId("view").replaceChildren(...VIEWS.get(hash)());
  if (hash === "#present") byId("view").focus();
  const linked = results.played[/^#game=(\d+)$/.exec(location.hash)?.[1] - 1];
  if (linked) watch([linked], location.hash);
}

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
}

byId("facts").textContent = [
  results.verdict.length > 0 ? "comparison" : results.isSolo ? "leaderboard" : results.format,
  counted(results.standings.length, "bot"),
  ...(results.seats > 2 ? [`${results.seats} in each game`] : []),
  counted(results.played.length, "game"),
  ...Object.entries(results.game.options).map(([name, value]) => `${name}=${value}`),
  results.seed === null ? "more rounds to come" : `seed ${results.seed}`,
].join(" · ");
if (results.homeUrl) {
  byId("theme").before(element("a", { href: results.homeUrl }, "Back to the contest"));
}
for (const link of document.querySelectorAll("nav a[href^='#']")) {
  if (!VIEWS.has(link.hash)) link.remove();
}
if (results.isBracket) byId("rounds-link").textContent = "Bracket";
byId("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", show);
show();
closeLeftDialogs();
followUpdates();
