// Shows the view that the address names.

const { byId, counted, results } = site;
const VIEWS = new Map([
  ["#standings", site.standingsView],
  ["#rounds", site.roundsView],
  ["#cross-table", site.crossTableView],
  ["#present", site.presentationView],
]);

function show() {
  const hash = VIEWS.has(location.hash) ? location.hash : "#standings";
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === hash ? "page" : null;
  }
  document.body.classList.toggle("presenting", hash === "#present");
  byId("view").replaceChildren(...VIEWS.get(hash)());
  if (hash === "#present") byId("view").focus();
  const linked = results.played[/^#game=(\d+)$/.exec(location.hash)?.[1] - 1];
  if (linked) site.watch(linked);
}

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
}

byId("facts").textContent = [
  results.verdict.length > 0 ? "comparison" : results.format,
  counted(results.standings.length, "bot"),
  counted(results.played.length, "game"),
  ...Object.entries(results.game.options).map(([name, value]) => `${name}=${value}`),
  results.seed === null ? "more rounds to come" : `seed ${results.seed}`,
].join(" · ");
if (results.homeUrl) {
  byId("theme").before(site.element("a", { href: results.homeUrl }, "Back to the contest"));
}
if (results.isKnockout) byId("rounds-link").textContent = "Bracket";
byId("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", show);
show();
