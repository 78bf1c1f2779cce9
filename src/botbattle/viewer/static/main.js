// Starts the player: on the match packed into it, or on whatever its host sends.

const { contents, controls, game, lists, playback, stage } = viewer;

const seekTurn = (turn) => playback.seek(playback.timeline.positionOf(Number(turn) || 0));

function setPageState({ state }) {
  if (state === "loadingGame" && playback.timeline.length > 0) playback.begin({});
  if (playback.timeline.length === 0) {
    const isLoading = state === "loadingGame";
    stage.showIdle(
      isLoading ? "Getting the players ready…" : "Pick two players and start the match.",
    );
  }
  game.setPageState(state);
}

const HOST_MESSAGES = new Map([
  ["pageState", setPageState],
  ["begin", playback.begin],
  ["messages", ({ messages }) => playback.add(messages)],
  ["prompt", ({ prompt }) => playback.setPrompt(prompt)],
  ["seek", ({ turn }) => seekTurn(turn)],
  ["skipToEnd", playback.skipToEnd],
  ["key", ({ key }) => controls.press(key)],
  ["notice", ({ level, text }) => lists.eventLog.add(text, level, true)],
]);

function obeyHost({ source, data }) {
  if (source === parent && parent !== window) HOST_MESSAGES.get(data?.type)?.(data);
}

function followLink() {
  const turn = /^#turn=(\d+)$/.exec(location.hash)?.[1];
  if (turn) seekTurn(turn);
}

/** While paused, the address bar is a link to the turn on screen. */
function updateLink() {
  if (playback.busy) return;
  const state = playback.timeline.stateAt(playback.position);
  const turn = state?.kind === "final" ? state.turn + 1 : state?.turn;
  const hash = playback.paused && state ? `#turn=${turn}` : "";
  if (hash === location.hash) return;
  try {
    history.replaceState(null, "", location.href.split("#")[0] + hash);
  } catch {
    // Some previews give a document no address of its own, and Safari limits how often it changes.
  }
}

function playExport() {
  playback.begin({ live: false });
  playback.add(contents.messages);
  followLink();
  window.addEventListener("hashchange", followLink);
  controls.onRefresh = updateLink;
}

viewer.commentary.showSeats(playback.timeline);
const whenReady = window.jQuery;
game.load(contents.script);
if (!contents.messages) window.addEventListener("message", obeyHost);
// A page hears nothing of a drag over its frame, or of a key pressed in it.
window.addEventListener("dragenter", ({ dataTransfer }) => {
  if (dataTransfer.types.includes("Files")) viewer.tellHost({ type: "filesDragged" });
});
window.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) viewer.tellHost({ type: "run" });
});
// After the events that a game.js may be waiting for, to finish setting itself up.
window.addEventListener("load", () => {
  whenReady(() => (contents.messages ? playExport() : viewer.tellHost({ type: "ready" })));
});
