// Watching a game, in the one player that all of them share.

import { byId, element } from "#player/shared/dom.js";
import { PlayerFrame } from "#player/shared/player-frame.js";
import { versus } from "#report/formatting.js";
import { openDialog } from "#report/history.js";
import { results } from "#report/results.js";

const dialog = byId("watch");
const player = new PlayerFrame(dialog, { onMessage: notePlayback });
let wanted = null;
/** The games that Next game goes on to. */
let coming = [];

/** `playback` is the open game's number and how far it has been shown, or null. */
export const watching = { playback: null, onChange: null };

function setPlayback(playback) {
  watching.playback = playback;
  watching.onChange?.();
}

function notePlayback({ type, tag, position, paused, speed }) {
  if (type !== "playback" || tag !== wanted?.number) return;
  setPlayback({ game: tag, position, paused, speed });
}

/** Gzipped replays in base64, by game number. A script tag is the one way to read from disk. */
let packed = {};
window.receiveReplays = (replays) => {
  packed = replays;
};

function loadScript(number) {
  const script = `site/replays/${Math.floor((number - 1) / results.replaysPerScript)}.js`;
  const src = results.stamp ? `${script}?stamp=${results.stamp}` : script;
  return new Promise((resolve) => {
    const done = ({ target }) => resolve(target.remove());
    document.head.append(element("script", { src, load: done, error: done }));
  });
}

async function readReplay(number) {
  if (!(number in packed)) await loadScript(number);
  const bytes = Uint8Array.from(atob(packed[number]), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(stream).text()).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export async function watch([game, ...others], address) {
  [wanted, coming] = [game, others];
  setPlayback({ game: game.number });
  if (others.length === 0 && dialog.open) dialog.querySelector('[type="submit"]').focus();
  byId("watch-next").hidden = others.length === 0;
  byId("watch-title").textContent = `Game ${game.number}: ${versus(game.players)}`;
  byId("watch-problem").textContent = "";
  openDialog(dialog, address);
  player.show({ ...results.game, playerUrl: "site/player.html" });
  try {
    const messages = await readReplay(game.number);
    if (wanted !== game) return;
    player.send({ type: "begin", live: false });
    player.send({ type: "messages", messages });
    player.send({ type: "lead", tag: game.number });
  } catch {
    if (wanted !== game) return;
    const or = results.stamp ? ", or the results have just changed" : "";
    byId("watch-problem").textContent =
      `This game's replay is missing or damaged${or}. ${game.detail}`;
  }
}

const watchNext = () => coming.length > 0 && watch(coming);
byId("watch-next").addEventListener("click", watchNext);

// Focus stays on this page, so that Escape closes the dialog, and the player's keys are passed on.
const PLAYER_KEYS = [" ", "k", "ArrowLeft", "ArrowRight", "Home", "End", "-", "+", "="];
dialog.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["n", "N"].includes(event.key)) watchNext();
  if (!PLAYER_KEYS.includes(event.key)) return;
  event.preventDefault();
  player.send({ type: "key", key: event.key });
});
// Some browsers press the focused button when the space bar comes up.
dialog.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  wanted = null;
  setPlayback(null);
  player.send({ type: "pageState", state: "loadingGame" });
});
