// The Arena's page: choosing a game, and starting, stopping and rejoining a match.

import { get, post } from "./api.js";
import { showDropZones } from "./drop-zones.js";
import { markError, showDraftFor } from "./editor.js";
import { showGuideTo } from "./game-guide.js";
import { chosenOptions, showOptionsOf } from "./game-options.js";
import { Lineup, MY_CODE } from "./lineup.js";
import { recall, remember } from "./memory.js";
import { PlayerFrame } from "./player-frame.js";
import { hideProblem, showProblem } from "./problem.js";
import { inQueue } from "./queue-place.js";
import { WatchedMatch } from "./watched-match.js";

const gameSelect = document.querySelector("#game");
const startButton = document.querySelector("#start");
const stopButton = document.querySelector("#stop");
const player = new PlayerFrame(document.querySelector("#stage"), hearPlayer);
const lineup = new Lineup(showControls);

let match = null;
/** One of the specification's page states. */
let state = "pageLoaded";
let loadingGame = true;

function hearPlayer(message) {
  if (message.type === "filesDragged") showDropZones();
  if (!match) return;
  if (message.type === "move") match.move(String(message.move));
  // The other states are only echoes of ours.
  if (message.type === "pageState" && ["gameStarted", "gameFinished"].includes(message.state)) {
    noteState(message.state);
  }
}

function noteState(next) {
  state = next;
  showControls();
}

function enterState(next) {
  player.send({ type: "pageState", state: next });
  noteState(next);
}

function showControls() {
  const starting = state === "loadingGame" && !match;
  const playing = Boolean(match) && (match.running || state !== "gameFinished");
  document.body.dataset.state = state;
  gameSelect.disabled = starting;
  startButton.disabled = loadingGame || starting || lineup.building;
  stopButton.disabled = !playing;
  const label = match ? (playing ? "Restart" : "Play again") : "Start";
  startButton.querySelector("span").textContent = starting ? "Starting…" : label;
}

/** Shows the selected game as its files are now. Returns it, unless it is broken or outdated. */
async function loadGame() {
  const id = gameSelect.value;
  const game = await get(`games/${encodeURIComponent(id)}`);
  if (id !== gameSelect.value) return null;
  remember("game", id);
  gameSelect.selectedOptions[0].text = game.name;
  showGuideTo(game);
  showOptionsOf(game);
  showDraftFor(game);
  lineup.showGame(game);
  player.show(game);
  if (game.error) showProblem(`${game.name} cannot be played yet`, game.error);
  return game.error ? null : game;
}

function leaveMatch() {
  const leaving = match?.leave();
  match = null;
  remember("match", null);
  hideProblem();
  return leaving;
}

function watch(shown, settings) {
  remember("match", shown.id);
  match = new WatchedMatch(shown, player, {
    ...settings,
    onEnd: showControls,
    onLost() {
      match = null;
      enterState("uploaded");
    },
  });
  showControls();
}

async function chooseGame() {
  const id = gameSelect.value;
  player.clear();
  loadingGame = true;
  noteState("pageLoaded");
  try {
    if (await loadGame()) enterState("uploaded");
  } catch (error) {
    showProblem("The game did not load", error.message);
  }
  if (id === gameSelect.value) loadingGame = false;
  showControls();
}

async function start({ chosen = lineup.players, keepFocus = false } = {}) {
  const leaving = leaveMatch();
  enterState("loadingGame");
  try {
    const [game, { players, code }] = await Promise.all([
      loadGame(),
      lineup.prepare(chosen),
      leaving,
    ]);
    if (game) {
      enterState("loadingGame"); // Again, since an edited game has a new player.
      const wanted = { game: game.id, players, options: chosenOptions() };
      watch(await inQueue(post("matches", wanted)), {
        onCrash({ player: seat, stderr }) {
          if (chosen[seat - 1] === MY_CODE) markError(code, stderr.join("\n"));
        },
      });
      if (!keepFocus) player.focus();
      return;
    }
  } catch (error) {
    showProblem("The match did not start", error.message);
  }
  enterState("uploaded");
}

function runOnCtrlEnter(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  if (startButton.disabled || document.querySelector("dialog[open]")) return;
  const inEditor = Boolean(event.target.closest("#editorPane"));
  if (inEditor) lineup.seatMyCode();
  start({ keepFocus: inEditor });
}

async function openPage() {
  const earlierId = recall("match");
  const [games, earlier] = await Promise.all([
    get("games"),
    earlierId && get(`matches/${earlierId}`).catch(() => null),
    lineup.loadUploads(),
  ]);
  gameSelect.replaceChildren(...games.map((game) => new Option(game.name, game.id)));
  const wanted = earlier?.game ?? recall("game");
  if (games.some((game) => game.id === wanted)) gameSelect.value = wanted;
  await chooseGame();
  if (earlier?.game === gameSelect.value) {
    enterState("loadingGame");
    watch(earlier, { catchUp: earlier.messageCount });
  }
}

gameSelect.addEventListener("change", () => {
  leaveMatch();
  chooseGame();
});
startButton.addEventListener("click", () => start());
// On its way down, since the editor keeps its keys to itself.
addEventListener("keydown", runOnCtrlEnter, { capture: true });
stopButton.addEventListener("click", () =>
  match.stop().catch((error) => showProblem("The match did not stop", error.message)),
);
addEventListener("keydown", (event) => {
  const inControl = event.target.closest(
    "button, select, input, summary, dialog, #problem, #editorPane",
  );
  if (inControl || event.ctrlKey || event.metaKey || event.altKey) return;
  player.send({ type: "key", key: event.key });
});

// A cookie holds the token from here on, so keep it out of screenshots and the history.
history.replaceState(null, "", location.pathname);
openPage().catch((error) => showProblem("The Arena did not load", error.message));
