// Shows whatever the projector shows: a game, the results so far, or nothing yet.

import { byId, element } from "../viewer/shared/dom.js";
import { PlayerFrame } from "../viewer/shared/player-frame.js";

const RETRY_MS = 2000;
/** The server repeats itself every 15 s, so a longer silence is a connection that has gone. */
const SILENCE_MS = 40000;
const NOTICES = {
  waiting: ["Waiting", "Waiting for the projector", "Keep this page open. It follows by itself."],
  ended: ["Ended", "This link has ended", "Thank you for watching."],
  full: ["Full", "Too many people are following", "You will get in when somebody leaves."],
};

const { events, player: playerPath, version: firstVersion } = document.body.dataset;
const player = new PlayerFrame(byId("game"), {
  onMessage({ type, turn }) {
    if (type === "position" && !byId("game").inert) byId("turn").textContent = `Turn ${turn}`;
  },
});
let source = null;
let timer = null;
let shown = "";
let hasEnded = false;

function setStatus(text) {
  if (byId("status").textContent !== text) byId("status").textContent = text;
  byId("status").dataset.live = text === "Live";
}

function loadPlayer(version) {
  player.show({ id: "live", name: "Live", version, playerUrl: `${playerPath}?version=${version}` });
}

function showGame({ version, from, messages, position, paused, speed }) {
  loadPlayer(version);
  byId("scene").replaceChildren();
  byId("game").inert = false;
  if (from === 0) player.send({ type: "begin", live: false });
  player.send({ type: "messages", messages });
  player.send({ type: "follow", position, paused, speed });
  setStatus(paused ? "Paused" : "Live");
}

function showInstead(status, ...parts) {
  if (!byId("game").inert) player.send({ type: "pageState", state: "loadingGame" });
  byId("game").inert = true;
  byId("turn").textContent = "";
  byId("scene").replaceChildren(...parts.filter(Boolean));
  setStatus(status);
}

function list(rows, isNewest) {
  const lines = rows.map(({ mark, name, figure, won }) =>
    element(
      won ? "li.won" : "li",
      {},
      mark && element("span.place", {}, mark),
      element("span.entry", {}, name),
      element("span", {}, figure),
    ),
  );
  return element(isNewest ? "ul.rows.newest" : "ul.rows", {}, lines);
}

function showScene({ caption, roundName, tables, leadersTitle, leaders }) {
  const cards = tables.map(({ rows, isNewest }) => list(rows, isNewest));
  showInstead(
    "Live",
    element("h2", {}, caption),
    leaders.length > 0 && element("h3", {}, leadersTitle),
    leaders.length > 0 && list(leaders),
    cards.length > 0 && element("h3", {}, roundName),
    element("div.tables", {}, cards),
  );
}

function receive({ data }) {
  connectIn(SILENCE_MS);
  if (data === shown) return;
  shown = data;
  const frame = JSON.parse(data);
  if (frame.show === "game") showGame(frame);
  else if (frame.show === "scene") showScene(frame.scene);
  else {
    const [status, heading, text] = NOTICES[frame.show];
    showInstead(status, element("h2", {}, heading), element("p", {}, text));
  }
  hasEnded = frame.show === "ended";
  if (hasEnded) disconnect();
}

function disconnect() {
  source?.close();
  clearTimeout(timer);
  shown = "";
}

function connectIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

/** A page out of sight needs nothing, and catches up when it is back. */
function connect() {
  disconnect();
  if (hasEnded || document.hidden) return;
  source = new EventSource(events);
  source.addEventListener("message", receive);
  // A browser's own retrying gives up at a proxy's error page, as when the server restarts.
  source.addEventListener("error", () => {
    disconnect();
    setStatus("Connecting…");
    connectIn(RETRY_MS * (1 + Math.random()));
  });
  connectIn(SILENCE_MS);
}

loadPlayer(firstVersion);
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
connect();
