// The playback buttons, the scrubber and the keyboard.

import { clearTimeout, Map, setTimeout } from "#player/builtins.js";
import { part } from "#player/page.js";
import { refreshDrawings } from "#player/panels/drawings/panel.js";
import { humanInput } from "#player/panels/human-input.js";
import { refreshInspector } from "#player/panels/inspector.js";
import { lists } from "#player/panels/lists.js";
import { playback } from "#player/playback/playback.js";
import { standingsAt } from "#player/playback/standings.js";

const SLOW_SEEK_MS = 250;
const speed = part("speed");
const scrubber = part("scrubber");
let slowSeekTimer = null;

const step = (by) => playback.seek(playback.position + by);
const togglePause = () => playback.setPaused(!playback.paused && !playback.isAtEnd);
const applySpeed = () => playback.setSpeed(Number(speed.value) || Infinity);

function changeSpeed(by) {
  speed.selectedIndex = Math.min(speed.length - 1, Math.max(0, speed.selectedIndex + by));
  applySpeed();
}

function toggleFullScreen() {
  if (!document.fullscreenEnabled) return;
  const root = document.documentElement;
  const change = document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  change.catch(() => lists.eventLog.add("The browser refused full screen.", "warning"));
}

const BUTTONS = {
  start: () => playback.seek(0),
  back: () => step(-1),
  play: togglePause,
  forward: () => step(1),
  end: playback.catchUp,
  return: playback.catchUp,
  "full-screen": toggleFullScreen,
};

const SHORTCUTS = new Map([
  [" ", togglePause],
  ["k", togglePause],
  ["arrowleft", BUTTONS.back],
  ["arrowright", BUTTONS.forward],
  ["home", BUTTONS.start],
  ["end", BUTTONS.end],
  ["-", () => changeSpeed(-1)],
  ["+", () => changeSpeed(1)],
  ["=", () => changeSpeed(1)],
  ["f", toggleFullScreen],
]);

/** Returns whether the key is a shortcut, or part of a person's move. */
function press(key) {
  if (humanInput.type(String(key))) return true;
  const action = SHORTCUTS.get(String(key).toLowerCase());
  action?.();
  return Boolean(action);
}

function belongsToTarget({ target, key }) {
  if (target === scrubber || !target.closest) return false;
  if (target.closest("input, select, textarea, [contenteditable]")) return true;
  if (target.closest("button, a, summary")) return key === " ";
  if (!target.matches("[tabindex]")) return false;
  // A list or a board that has more than it can show needs these keys for scrolling.
  if (key === "Home" || key === "End") return target.scrollHeight > target.clientHeight;
  return key.startsWith("Arrow") && target.scrollWidth > target.clientWidth;
}

function showPosition() {
  const { timeline, position } = playback;
  const state = timeline.stateAt(position);
  const turn = `Turn ${state?.turn ?? 0} of ${timeline.turns}`;
  const label = state?.kind === "final" ? `End · ${timeline.turns} turns` : turn;
  scrubber.max = Math.max(0, timeline.lastPosition);
  scrubber.value = Math.max(0, position);
  scrubber.setAttribute("aria-valuetext", label);
  part("position").textContent = label.replace(" 1 turns", " 1 turn");
  Object.assign(part("player").dataset, { turn: state?.turn ?? "", busy: playback.busy });
}

function showButtons() {
  const playing = playback.paused ? ["play", "Play"] : ["pause", "Pause"];
  const [icon, label] = playback.isAtEnd ? ["again", "Watch again"] : playing;
  // Replacing the icon under a pressed mouse button would swallow the click.
  if (part("play").ariaLabel !== label) {
    part("play-icon").setAttribute("href", `#bb-icon-${icon}`);
    part("play").setAttribute("aria-label", label);
  }
  part("play").title = `${label} (Space)`;
  for (const name of ["start", "back", "play", "forward", "end", "scrubber"]) {
    part(name).disabled = playback.timeline.lastPosition < 0;
  }
}

function showSeekProgress() {
  const progress = playback.seekProgress;
  if (progress === null) {
    clearTimeout(slowSeekTimer);
    slowSeekTimer = null;
    part("seeking").hidden = true;
    return;
  }
  part("seek-progress").value = progress;
  slowSeekTimer ??= setTimeout(() => part("seeking").removeAttribute("hidden"), SLOW_SEEK_MS);
}

function refresh() {
  const { timeline, position, paused } = playback;
  const people = standingsAt(timeline, timeline.entries.at(-1)).filter((seat) => seat.isPerson);
  showPosition();
  showButtons();
  showSeekProgress();
  humanInput.showRow({
    hasHuman: timeline.live && people.length > 0,
    isBehind: position < timeline.lastPosition - (paused ? 0 : 2),
    isLookingBack: paused && position < timeline.lastPosition,
    isOver: playback.isAtEnd,
    isOut: people.every((seat) => seat.isOut),
  });
  refreshDrawings();
  refreshInspector();
  controls.onRefresh?.();
}

for (const [name, action] of Object.entries(BUTTONS)) {
  part(name).addEventListener("click", () => action());
}
scrubber.addEventListener("input", () => playback.seek(Number(scrubber.value)));
speed.addEventListener("change", applySpeed);
part("full-screen").hidden = !document.fullscreenEnabled;
// On the window, so that a game's own key handlers come first and can claim a key.
window.addEventListener("keydown", (event) => {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (isModified || event.defaultPrevented || belongsToTarget(event)) return;
  if (press(event.key)) event.preventDefault();
});

export const controls = { press, onRefresh: null };
playback.onChange = refresh;
refresh();
