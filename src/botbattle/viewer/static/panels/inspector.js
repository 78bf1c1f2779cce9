// The "This turn" tab: which turn and which seat it shows, and its buttons.

import { contents, part, tellHost } from "#player/page.js";
import { openCount, shownTurn } from "#player/panels/shown-turn.js";
import { timeChart } from "#player/panels/time-chart.js";
import { isFault, isHidden, showFacts, showSeatRows } from "#player/panels/turn-facts.js";
import { playback } from "#player/playback/playback.js";
import { download } from "#player/shared/dom.js";

const tabs = [part("tab-lists"), part("tab-turn")];
/** The seat whose row was last pressed, and in which turn. It is followed while it has moves. */
let pressed = {};
let shown = {};

const openAttempts = () => playback.timeline.attempts.slice(0, openCount(playback.timeline));

/** A seat that went out. Or else one with a log, which is likely the reader's own bot. */
function usualSeat(attempts) {
  const last = attempts.at(-1);
  const accepted = attempts.filter((attempt) => attempt.entry === last.entry && !isHidden(attempt));
  const notable =
    attempts.find(({ forfeit }) => forfeit) ??
    accepted.find(({ turn }) => turn.stderr?.length > 0) ??
    accepted[0];
  return (notable ?? last)?.turn.player;
}

function pick(attempt) {
  pressed = {};
  shownTurn.pick(attempt);
}

function showTurn(timeline) {
  const { number, picked } = shownTurn;
  const attempts = timeline.attemptsIn(number);
  const attemptOf = (seat) =>
    [...attempts, picked].findLast((attempt) => attempt?.turn.player === seat);
  if (pressed.timeline !== timeline) pressed = {};
  const isFollowed = pressed.seat && (pressed.number === number || attemptOf(pressed.seat));
  const seat = isFollowed ? pressed.seat : (picked?.turn.player ?? usualSeat(attempts));
  const attempt = attemptOf(seat);
  const hasRows = Boolean(seat) && (timeline.seatCount > 2 || timeline.hasMovesAtOnce);
  const last = shown;
  shown = { number, seat, attempt, hasRows, forfeit: attempt?.forfeit, latest: attempts.at(-1) };
  // Writing the same again would lose what the reader has selected, or scrolled to.
  if (Object.keys(shown).every((key) => key in last && last[key] === shown[key])) return;
  showFacts(timeline, number, seat, attempt);
  part("turn-seats").hidden = !hasRows;
  if (hasRows) showSeatRows(timeline, number, seat, attemptOf);
}

export function refreshInspector() {
  const { timeline, position } = playback;
  if (part("turn").hidden || playback.seekProgress !== null) return;
  showTurn(timeline);
  const attempts = openAttempts();
  timeChart.show(attempts, timeline, shown.attempt ?? shown.latest);
  part("wrong").hidden = !attempts.some(isFault);
  part("inputs").disabled = shown.attempt ? isHidden(shown.attempt) : !attempts.some(isInput);
  part("pin").disabled = !shown.attempt || isHidden(shown.attempt);
  const isPlayedOut = timeline.isPlayedOutAt(position);
  part("play-on").disabled = timeline.lastPosition < 0 || isPlayedOut;
  part("play-on").title = isPlayedOut ? "The game is over here. Step back first." : "";
}

function pressSeat({ target }) {
  const seat = Number(target.closest("button")?.dataset.seat);
  if (seat) pressed = { seat, number: shown.number, timeline: playback.timeline };
  refreshInspector();
}

function goToNextFault() {
  const attempts = openAttempts();
  const later = attempts.slice(attempts.indexOf(shownTurn.picked) + 1);
  pick(later.find(isFault) ?? attempts.find(isFault));
}

const isInput = (attempt) => attempt.turn.player === shown.seat && !isHidden(attempt);

function downloadInputs() {
  const lines = playback.timeline.attempts.filter(isInput).map(({ turn }) => `${turn.board}\n`);
  download(`player-${shown.seat}-inputs.txt`, lines.join(""));
}

function askToPlayOn() {
  playback.setPaused(true);
  tellHost({
    type: "playOn",
    turn: playback.timeline.stateAt(playback.position)?.turn ?? 0,
  });
}

function askToPin() {
  const { attempt } = shown;
  const inputs = playback.timeline.attempts.filter(isInput);
  const earlier = inputs.slice(0, inputs.indexOf(attempt)).map(({ turn }) => turn.board);
  const { player, board, move } = attempt.turn;
  if (!playback.isAtEnd) playback.setPaused(true);
  tellHost({ type: "pin", turn: attempt.number, player, board, move, earlier });
}

function selectTab(chosen) {
  for (const tab of tabs) {
    tab.ariaPressed = String(tab === chosen);
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  refreshInspector();
}

// Toggle buttons, since ARIA's tabs would claim the arrow keys, which step through the turns.
for (const tab of tabs) tab.addEventListener("click", () => selectTab(tab));
part("turn-seats").addEventListener("click", pressSeat);
part("wrong").addEventListener("click", goToNextFault);
part("inputs").addEventListener("click", downloadInputs);
part("pin").addEventListener("click", askToPin);
part("play-on").addEventListener("click", askToPlayOn);
part("play-on").hidden = Boolean(contents.messages);
timeChart.onPick = pick;
