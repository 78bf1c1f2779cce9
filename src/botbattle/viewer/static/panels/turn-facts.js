// What the inspector writes of a turn: a row for each seat, and one seat's input, move, log and time.

import { part, showText } from "#player/page.js";
import { badge } from "#player/panels/seat-list.js";
import { logOf } from "#player/playback/logs.js";
import { standingsAt } from "#player/playback/standings.js";
import { element } from "#player/shared/dom.js";

const asMs = (ms) => `${Number(ms).toLocaleString("en", { maximumFractionDigits: 1 })} ms`;

export const isHidden = ({ turn }) => turn.board === undefined;
export const isFault = ({ entry, turn }) => entry.kind !== "mid" || turn.move === null;

function timeOf({ ms, limitMs, startupMs, replayed }) {
  if (replayed) return "Kept from the earlier match";
  if (ms === undefined) return "Hidden";
  const extra = startupMs ? `, plus ${asMs(startupMs)} to start` : "";
  return limitMs ? `${asMs(ms)} of ${asMs(limitMs)}${extra}` : asMs(ms);
}

function bankOf({ bankMs }, size) {
  if (bankMs === undefined) return [];
  const meter = element("meter", { max: size, value: bankMs, "aria-hidden": "true" });
  const words = `Bank: ${asMs(bankMs)} left${size ? ` of ${asMs(size)}` : ""}`;
  return [element("div", { id: "bb-turn-bank" }, words, size && meter)];
}

function faultOf({ entry, forfeit }) {
  if (forfeit) return `Out: ${forfeit.detail}`;
  return entry.kind === "refusal" && `Refused: ${entry.message.reason}`;
}

function wasOut(seat, number, timeline) {
  const state = timeline.stateAt(timeline.positionOf(number - 1));
  return standingsAt(timeline, state)[seat - 1]?.isOut;
}

function listDrawings(drawings) {
  const [summary, list] = part("turn-drawings").children;
  part("turn-drawings").hidden = drawings.length === 0;
  showText(summary, drawings[0] && `${drawings.length} drawing${drawings[1] ? "s" : ""}`);
  list.textContent = drawings.map(({ line }) => line).join("\n");
}

/** `attempt` is missing if the seat had no part in this turn. */
export function showFacts(timeline, number, seat, attempt) {
  part("turn-facts").hidden = !attempt;
  showText(part("turn-fault"), attempt && faultOf(attempt));
  if (!attempt) {
    const absence = wasOut(seat, number, timeline) ? "is out" : "did not move";
    part("turn-title").textContent = seat
      ? `Turn ${number}: ${timeline.names[seat - 1]} ${absence}`
      : "No move has been made yet";
    return;
  }
  const { turn } = attempt;
  const fill = (name, text, otherwise) => {
    part(name).textContent = text ?? "";
    part(name).dataset.otherwise = isHidden(attempt) ? "Hidden" : otherwise;
  };
  part("turn-title").textContent = `Turn ${number}: ${timeline.moverOf(turn)}`;
  fill("turn-input", turn.board, "An empty line");
  fill("turn-move", turn.move, "No move");
  const { lines, drawings } = logOf(turn);
  const silence = timeline.players[seat - 1]?.private ? "Private" : "Nothing";
  fill("turn-log", lines.join("\n"), drawings.length > 0 ? "Only drawings" : silence);
  listDrawings(drawings);
  part("turn-time").replaceChildren(timeOf(turn), ...bankOf(turn, timeline.bankMs));
}

function summaryOf(attempt, isOut) {
  if (isOut) return element("i", {}, "out");
  if (!attempt) return element("i", {}, "–");
  if (isHidden(attempt)) return element("i", {}, "hidden");
  const { move } = attempt.turn;
  return move === null ? element("i", {}, "no move") : element("code", {}, move.slice(0, 80));
}

/** The buttons are kept from turn to turn, so that one can be pressed while the match plays. */
export function showSeatRows(timeline, number, chosen, attemptOf) {
  const rows = part("turn-seats");
  if (rows.children.length !== timeline.seatCount) {
    const row = (_, index) => element("button", { type: "button", "data-seat": index + 1 });
    rows.replaceChildren(...timeline.names.map(row));
  }
  timeline.names.forEach((name, index) => {
    const [seat, row] = [index + 1, rows.children[index]];
    const attempt = attemptOf(seat);
    const { ms, replayed } = attempt?.turn ?? {};
    row.replaceChildren(
      badge(seat),
      element("strong", {}, name),
      summaryOf(attempt, attempt ? attempt.forfeit : wasOut(seat, number, timeline)),
      element("small", {}, ms !== undefined && !replayed && asMs(ms)),
    );
    Object.assign(row, { title: name, ariaPressed: String(seat === chosen) });
    row.classList.toggle("bb-fault", Boolean(attempt && isFault(attempt)));
  });
}
