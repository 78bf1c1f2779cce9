// What bots draw: whose drawings are on, and of which turn. It is out of sight until one draws.

import { Set } from "#player/builtins.js";
import { onScreen } from "#player/game/seats.js";
import { part, showText } from "#player/page.js";
import { hasCells, showOverlay } from "#player/panels/drawings/overlay.js";
import { MOST_PLOTS, Plots } from "#player/panels/drawings/plots.js";
import { badge } from "#player/panels/seat-list.js";
import { openCount, shownTurn } from "#player/panels/shown-turn.js";
import { logOf, MOST_DRAWINGS } from "#player/playback/logs.js";
import { playback } from "#player/playback/playback.js";
import { presenter } from "#player/playback/presenter.js";
import { element } from "#player/shared/dom.js";

/** Kept from one match to the next, like the speed. */
const switchedOff = new Set();
let isBeforeMove = false;
/** Its `timeline`, how many attempts are `read`, the `seats` that drew, `plots` and a `note`. */
let match = {};
let shown = [];

function goTo(attempt) {
  if (isBeforeMove) playback.seekTurn(attempt.number - 1);
  else shownTurn.pick(attempt);
}

function seatSwitch(seat) {
  const title = `Drawings of player ${seat}, ${match.timeline.names[seat - 1]}`;
  const settings = { type: "button", "data-seat": seat, title, "aria-label": title };
  const button = element("button", settings, badge(seat));
  button.ariaPressed = String(!switchedOff.has(seat));
  button.addEventListener("click", () => {
    if (!switchedOff.delete(seat)) switchedOff.add(seat);
    button.ariaPressed = String(!switchedOff.has(seat));
    refreshDrawings();
  });
  return button;
}

function readNewAttempts(timeline) {
  if (match.timeline !== timeline) match = { timeline, read: 0, seats: [], plots: new Plots(goTo) };
  const end = openCount(timeline);
  for (; match.read < end; match.read++) {
    const attempt = timeline.attempts[match.read];
    const [seat, { drawings }] = [attempt.turn.player, logOf(attempt.turn)];
    if (drawings.length === 0 || timeline.names[seat - 1] === undefined) continue;
    for (const drawing of drawings) if (drawing.kind === "plot") match.plots.add(attempt, drawing);
    if (match.seats.includes(seat)) continue;
    match.seats = [...match.seats, seat].sort();
    part("drawing-seats").replaceChildren(...match.seats.map(seatSwitch));
  }
}

function numberShown() {
  const { timeline, position } = playback;
  return isBeforeMove ? (timeline.stateAt(position)?.turn ?? 0) + 1 : shownTurn.number;
}

/** A seat that was asked again shows its last try, unless another has been picked. */
function attemptsOf(seats, number) {
  const { timeline } = playback;
  const open = [...timeline.attemptsIn(number), shownTurn.picked].filter(
    (attempt) => attempt && attempt.number === number && !timeline.isSecret(attempt.entry),
  );
  return seats.flatMap((seat) => open.findLast(({ turn }) => turn.player === seat) ?? []);
}

function whyUnplaced([first, ...others]) {
  if (!hasCells()) return "This game has no cells to draw on, so only @plot is shown.";
  const more = others.length > 0 ? `, or for ${others.length} more` : "";
  return `This board has no place for “${first.line.trim().slice(0, 60)}”${more}.`;
}

function noteOn(attempts, unplaced) {
  const notes = [
    unplaced.length > 0 && whyUnplaced(unplaced),
    attempts.some(({ turn }) => logOf(turn).isFull) &&
      `Only a turn's first ${MOST_DRAWINGS.toLocaleString("en")} drawings are shown.`,
    match.plots.isFull && `Only a bot's first ${MOST_PLOTS} plots are shown.`,
  ];
  return notes.filter(Boolean).join(" ");
}

export function refreshDrawings() {
  const { timeline } = playback;
  readNewAttempts(timeline);
  const seats = match.seats.filter((seat) => !switchedOff.has(seat));
  const number = numberShown();
  const hasBoard = presenter.hasBoard && playback.seekProgress === null;
  const attempts = hasBoard ? attemptsOf(seats, number) : [];
  // The cells may lie elsewhere once the game has taken in a state.
  const wanted = [match, match.read, `${seats}`, number, onScreen.state, ...attempts];
  if (wanted.length === shown.length && wanted.every((each, at) => each === shown[at])) return;
  shown = wanted;
  const unplaced = showOverlay(
    attempts.flatMap(({ turn }) =>
      logOf(turn).drawings.map((drawing) => ({ ...drawing, seat: turn.player })),
    ),
  );
  part("drawings").hidden = match.seats.length === 0;
  // It stays for the rest of the match, or the tabs below it would jump at every turn.
  match.note = noteOn(attempts, unplaced) || match.note;
  showText(part("drawings-note"), match.note);
  match.plots.show(seats, number, timeline.attempts[match.read - 1]?.number ?? 1);
}

part("before-move").addEventListener("click", () => {
  isBeforeMove = !isBeforeMove;
  part("before-move").ariaPressed = String(isBeforeMove);
  refreshDrawings();
});
