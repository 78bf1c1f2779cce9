// The Arena's page: choosing a game, and starting, stopping and rejoining a match.

import { element } from "../viewer/shared/dom.js";
import { PlayerFrame } from "../viewer/shared/player-frame.js";
import { get, post } from "./api.js";
import { chooseGameId, chosenGame, setAddress } from "./choices.js";
import { contestId } from "./contest/contest-allowance.js";
import { openContestReplay } from "./contest/contest-replay.js";
import { loadVersions } from "./editor/code-versions.js";
import { showDraftFor } from "./editor/editor.js";
import { markCrash, noteWhoForfeited } from "./editor/forfeits.js";
import { showGuideTo } from "./game-guide.js";
import { chosenOptions, onOptionsChosen, showOptionsOf } from "./game-options.js";
import { showDropZones } from "./seats/drop-zones.js";
import { chosenBaseline } from "./series/baseline.js";
import "./kit-links.js";
import { openSubmittedVersion } from "./contest/submitted-version.js";
import { loadContests, offerSubmitting } from "./contest/submitting.js";
import { buildPlayers, showVersionsOf } from "./editor/my-code.js";
import { askForLogin } from "./login.js";
import { askWhoPlaysOn } from "./match/play-on.js";
import { WatchedMatch } from "./match/watched-match.js";
import { forgetOtherUsers, holdsUnsentWork, recall, remember, user } from "./memory.js";
import { checkPinsOf, pinPosition, showPinsOf } from "./pins/pins.js";
import { hideProblem, showProblem } from "./problem.js";
import { inQueue } from "./queue-place.js";
import { Lineup } from "./seats/lineup.js";
import { HUMAN, isOwnBot, loadUploads } from "./seats/players.js";
import { SeriesStrip } from "./series/series.js";
import { offerSharing } from "./sharing.js";
import { dateOf } from "./widgets.js";

const MAX_GAMES = Number(document.body.dataset.maxGames);
const gameSelect = document.querySelector("#game");
const startButton = document.querySelector("#start");
const stopButton = document.querySelector("#stop");
const seriesButton = document.querySelector("#playSeries");
const notice = document.querySelector("#notice");
const stage = document.querySelector("#stage");
const player = new PlayerFrame(stage, {
  onMessage: hearPlayer,
  sandbox: "allow-scripts allow-downloads",
});
const lineup = new Lineup(showLineup);
const seriesStrip = new SeriesStrip(showSeriesGame);

/** The game on screen, once it has loaded. */
let shownGame = null;
let match = null;
/** One of the specification's page states. */
let state = "pageLoaded";
let loadingGame = true;
let startingSeries = false;
const query = new URLSearchParams(location.search);

function hearPlayer(message) {
  if (message.type === "filesDragged") showDropZones();
  // A game's script could send these too, so each needs a person's own key press or click.
  const byPerson = navigator.userActivation?.isActive ?? true;
  if (message.type === "run" && byPerson) startButton.click();
  if (!match) return;
  if (message.type === "playOn" && byPerson) playOn(Number(message.turn));
  if (message.type === "pin" && byPerson) pinPosition(match, message);
  if (message.type === "position") match.turn = Number(message.turn);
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
  // A match says for itself how many seats it has.
  player.send({ type: "pageState", state: next, seats: lineup.players.length });
  noteState(next);
}

function showLineup({ isResized }) {
  // Each seed is played once in each rotation of the seats.
  const games = MAX_GAMES - (MAX_GAMES % lineup.players.length);
  seriesButton.querySelector("span").textContent = `Play ${games} games`;
  if (isResized && state === "uploaded") enterState(state);
  else showControls();
}

function showControls() {
  const starting = state === "loadingGame" && !match;
  const playing = Boolean(match) && (match.running || state !== "gameFinished");
  document.body.dataset.state = state;
  gameSelect.disabled = starting || startingSeries;
  startButton.disabled = loadingGame || starting || startingSeries || lineup.building;
  seriesButton.disabled = startButton.disabled;
  stopButton.disabled = !playing;
  const label = match ? (playing ? "Restart" : "Play again") : "Start";
  startButton.querySelector("span").textContent = starting ? "Starting…" : label;
}

/** Shows the selected game as its files are now. Returns it, unless it is broken or outdated. */
async function loadGame() {
  const id = gameSelect.value;
  const [game] = await Promise.all([
    get(`games/${encodeURIComponent(id)}`),
    loadVersions(id).catch(() => {}), // A game can be watched without them.
    showPinsOf(id).catch(() => {}),
  ]);
  if (id !== gameSelect.value) return null;
  shownGame = game;
  chooseGameId(id, gameSelect.options[0].value);
  gameSelect.selectedOptions[0].text = game.name;
  showGuideTo(game);
  showOptionsOf(game);
  showDraftFor(game);
  showVersionsOf(game);
  offerSubmitting(game);
  lineup.showGame(game);
  seriesStrip.showFor(game, chosenOptions());
  if (game.error) showProblem(`${game.name} cannot be played yet`, game.error);
  return game.error ? null : game;
}

function leaveMatch() {
  const leaving = match?.leave();
  match = null;
  remember("match", null);
  hideProblem();
  notice.textContent = "";
  setAddress("/"); // A shared replay's address no longer describes the page.
  return leaving;
}

function watch(shown, settings) {
  remember("match", shown.id);
  const expiry = shown.expires && `This link works until ${dateOf(shown.expires)}.`;
  notice.textContent = [expiry, shown.warning].filter(Boolean).join(" ");
  match = new WatchedMatch(shown, player, {
    ...settings,
    onCover() {
      player.clear(); // Only a new frame is sure to hold nothing of the last person's view.
      showPlayerOf(shown);
    },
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
  seriesStrip.showFor(null);
  loadingGame = true;
  noteState("pageLoaded");
  try {
    const game = await loadGame();
    if (shownGame?.id === gameSelect.value) player.show(shownGame);
    if (game) enterState("uploaded");
  } catch (error) {
    showProblem("The game did not load", error.message);
  }
  if (id === gameSelect.value) loadingGame = false;
  showControls();
}

/** Returns whether that game is now on screen. */
async function showGame(id) {
  if (gameSelect.value !== id && isOffered(id)) {
    leaveMatch();
    gameSelect.value = id;
    await chooseGame();
  }
  return gameSelect.value === id && shownGame?.id === id;
}

/** Returns whether a match began. */
async function start({ chosen, continues, catchUp = 0, keepFocus = false } = {}) {
  const leaving = leaveMatch();
  enterState("loadingGame");
  try {
    const [game] = await Promise.all([loadGame(), leaving]);
    if (game) {
      player.show(game);
      enterState("loadingGame"); // Again, since an edited game has a new player.
      const players = chosen ?? lineup.players;
      const { versions, ...seats } = await buildPlayers(players);
      const wanted = { game: game.id, ...seats, options: chosenOptions(), continues };
      watch(await inQueue(post("matches", { ...wanted, contest: contestId() })), {
        catchUp,
        onForfeit: (forfeit) => explainForfeit(players, versions, forfeit),
        onResult: (notes) => noteWhoForfeited(game.id, versions, notes),
      });
      checkPinsOf(players, seats);
      // On a narrow screen the editor is above it, or many seats are.
      if (stage.getBoundingClientRect().top > innerHeight / 2) stage.scrollIntoView();
      if (!keepFocus) player.focus();
      return true;
    }
  } catch (error) {
    showProblem("The match did not start", error.message);
  }
  enterState("uploaded");
  return false;
}

/** The result will not say why one of the visitor's bots is out, if the others play on. */
function explainForfeit(players, versions, forfeit) {
  markCrash(versions, forfeit);
  if (!forfeit.playedOn || !isOwnBot(players[forfeit.player - 1])) return;
  const click = () => player.send({ type: "seek", turn: forfeit.turn });
  const show = element("button", { type: "button", click }, `Show turn ${forfeit.turn}`);
  notice.append(element("p", {}, `${forfeit.detail} The others played on. `, show));
}

async function playOn(turn) {
  const { shown, notes } = match;
  const chosen = await askWhoPlaysOn(turn, lineup, notes.names);
  const continues = { match: shown.id, turn };
  if (!chosen || (await start({ chosen, continues, catchUp: notes.messagesBy[turn] }))) return;
  // A typing mistake in the code must not cost the position.
  rejoin(shown, { turn });
}

async function startSeries() {
  hideProblem();
  startingSeries = true;
  showControls();
  try {
    const game = await loadGame();
    if (game) await playSeries(game, lineup.ownFirst, chosenOptions());
  } catch (error) {
    showProblem("The games did not start", error.message);
  }
  startingSeries = false;
  showControls();
}

async function playSeries({ id, version }, table, options) {
  if (table.includes(HUMAN)) throw new Error("They are for bots only. Put a bot in each seat.");
  const chosen = [...table, ...chosenBaseline()];
  const { players, names, versions } = await buildPlayers(chosen);
  checkPinsOf(chosen, { players: [...players], names: [...names] });
  const [baseline, baselineName] = [players, names].map((all) => all.splice(table.length)[0]);
  const wanted = { game: id, players, names, baseline, baselineName, options };
  const series = await inQueue(post("series", { ...wanted, contest: contestId() }));
  seriesStrip.follow(series, { game: { id, version }, options, chosen, versions });
}

async function showReplay(shown, settings) {
  leaveMatch();
  await showGame(shown.game);
  // Another game may have been chosen meanwhile.
  if (gameSelect.value === shown.game || !isOffered(shown.game)) rejoin(shown, settings);
}

const isOffered = (id) => [...gameSelect.options].some((option) => option.value === id);

/** That of the version that it was played with, even if the game has since gone. */
function showPlayerOf({ game: id, version }) {
  const playerUrl = `/games/${encodeURIComponent(id)}/player?version=${version}`;
  player.show({ id, name: id, version, playerUrl });
  enterState("loadingGame");
}

function rejoin(shown, settings) {
  showPlayerOf(shown);
  watch(shown, settings);
}

async function showSeriesGame(shown, { players, versions, isBaselines }) {
  await showReplay(shown, { onForfeit: (forfeit) => explainForfeit(players, versions, forfeit) });
  // So that playing on gives each bot its own side. A baseline must not take the visitor's seat.
  if (!isBaselines) lineup.seat(players);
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

/** The match that the address links to, or else the one that this tab was watching. */
function firstMatch() {
  const { replayToken } = document.body.dataset;
  const earlierId = recall("match");
  if (!replayToken) return earlierId && get(`matches/${earlierId}`).catch(() => null);
  return post(`replays/${encodeURIComponent(replayToken)}/open`).catch((error) =>
    showProblem("The replay did not open", error.message),
  );
}

async function openPage() {
  const [games, first, contestGame] = await Promise.all([
    get("games"),
    query.has("contest") ? null : firstMatch(),
    loadContests(query.get("contest")),
    loadUploads(),
  ]);
  gameSelect.replaceChildren(...games.map((game) => new Option(game.name, game.id)));
  const wanted = first?.game ?? contestGame ?? chosenGame(games[0].id);
  if (isOffered(wanted)) gameSelect.value = wanted;
  await chooseGame();
  if (user && query.has("version")) await openSubmittedVersion(query.get("version"), showGame);
  if (user && query.has("replay")) await openContestReplay(query.get("replay"), showReplay);
  if (!first || (isOffered(first.game) && first.game !== gameSelect.value)) return;
  rejoin(first, first.expires ? { turn: linkedTurn() } : { catchUp: first.messageCount });
}

function linkedTurn() {
  const turn = /^#turn=(\d+)$/.exec(location.hash)?.[1];
  return turn && Number(turn);
}

forgetOtherUsers();
if (!user && holdsUnsentWork()) {
  askForLogin("Code that you typed before your login ended is waiting in this tab.");
} else if (!user && query.has("contest")) {
  askForLogin("A contest needs your login.", `/?${query}`);
}
offerSharing({
  lineup,
  currentMatch: () => match,
  currentGame: () => gameSelect.value,
  showReplay,
  showGame,
});
onOptionsChosen(() => seriesStrip.showFor(shownGame, chosenOptions()));
seriesButton.addEventListener("click", startSeries);
addEventListener("hashchange", () => {
  if (linkedTurn() !== undefined) player.send({ type: "seek", turn: linkedTurn() });
});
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
  const inControl = event.target.closest("select, input, dialog, #problem, #editorPane");
  // A button keeps the focus after a click, and needs only these two keys.
  const isPress = event.target.closest("button, summary") && [" ", "Enter"].includes(event.key);
  if (inControl || isPress || event.ctrlKey || event.metaKey || event.altKey) return;
  player.send({ type: "key", key: event.key });
});

// A cookie holds the token from here on, so keep it out of screenshots and the history.
setAddress(location.pathname + location.hash);
openPage().catch((error) => showProblem("The Arena did not load", error.message));
