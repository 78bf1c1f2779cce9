// For a projector: it starts with no results, and reveals them as the presenter asks.

import { element } from "#player/shared/dom.js";
import { button } from "#report/formatting.js";
import { note, noted } from "#report/history.js";
import { MatchesShow } from "#report/matches-show.js";
import { results } from "#report/results.js";
import { ScoresShow } from "#report/scores-show.js";
import { watch } from "#report/watch.js";

const Show = results.isSolo ? ScoresShow : MatchesShow;

/** How many steps have been revealed. */
let revealed = 0;
let parts = null;

function caption() {
  if (revealed === Show.steps) return results.headline();
  return revealed === 0 ? `${results.game.name}: who will win?` : new Show(revealed).caption();
}

function reveal(count) {
  revealed = Math.max(0, Math.min(Show.steps, count));
  note({ revealed });
  parts.caption.textContent = caption();
  const { scrollTop } = parts.stage;
  parts.stage.replaceChildren(new Show(revealed).scene());
  parts.stage.scrollTop = scrollTop;
  parts.stage.querySelector('[data-state="newest"]')?.scrollIntoView({ block: "nearest" });
}

function watchComing() {
  const games = new Show(revealed).comingGames();
  if (games.length > 0) watch(games);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

// The first key of each is shown on its button. A presenter's clicker sends Page Up and Page Down.
const ACTIONS = [
  ["Start again", ["Home"], () => reveal(0)],
  ["Back", ["ArrowLeft", "PageUp"], () => reveal(revealed - 1)],
  ["Watch what is next", ["W", "w"], watchComing],
  [`Next ${Show.stepName}`, ["ArrowRight", "PageDown", " "], () => reveal(revealed + 1)],
  [Show.roundName, ["R", "r"], () => reveal(new Show(revealed).endOfRound())],
  ["Everything", ["End"], () => reveal(Show.steps)],
  ["Full screen", ["F", "f"], toggleFullScreen],
];
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→" };

addEventListener("keydown", (event) => {
  if (!parts?.stage.isConnected || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button")) return;
  const action = ACTIONS.find(([, keys]) => keys.includes(event.key));
  if (!action) return;
  event.preventDefault();
  action[2]();
});

export function presentationView() {
  parts = {
    caption: element("h1.headline", { "aria-live": "polite" }),
    stage: element("div.stage", { tabindex: 0, role: "group", "aria-label": "Results" }),
  };
  const buttons = ACTIONS.map(([label, [key], act]) =>
    button("button", act, label, element("kbd", { "aria-hidden": true }, KEY_NAMES[key] ?? key)),
  );
  reveal(noted().revealed ?? 0);
  const leave = element("a", { href: "#standings" }, "Leave");
  return [parts.caption, parts.stage, element("div.remote", {}, buttons, leave)];
}
