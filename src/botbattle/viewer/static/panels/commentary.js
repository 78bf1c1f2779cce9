// The lines that the player itself adds to the lists.

import { Set } from "#player/builtins.js";
import { lists } from "#player/panels/lists.js";
import { logOf } from "#player/playback/logs.js";
import { FORFEITS, headline } from "#player/playback/standings.js";
import { seatOf } from "#player/playback/timeline.js";

const labelled = (seat, text) => `Player ${seat}: "${text}"`;
const asList = (lines) => [lines ?? []].flat();
const kindOf = (turn) => `seat-${turn.player}`;

function listLog(turn) {
  for (const line of logOf(turn).lines) lists.stderr.add(labelled(turn.player, line), kindOf(turn));
}

/** Seats that move at once often have the same board, which is listed once. */
function listBoards(turns, debugData) {
  const listed = new Set([undefined]);
  for (const turn of turns) {
    const board = typeof debugData?.board === "string" ? debugData.board : turn.board;
    if (!listed.has(board)) lists.boardList.add(board, kindOf(turn));
    listed.add(board);
  }
}

function listTurn(turn, number, timeline) {
  const move = turn.move === undefined ? "(hidden)" : (turn.move ?? "(no move)");
  lists.moveList.add(`${number}. ${timeline.moverOf(turn)}: ${move}`, kindOf(turn));
  if (typeof turn.move === "string")
    lists.stdout.add(labelled(turn.player, turn.move), kindOf(turn));
  listLog(turn);
}

function listDebugData({ stdout, stderr, board }) {
  for (const line of asList(stdout)) {
    lists.stdout.add(line);
    lists.moveList.add(line);
  }
  for (const line of asList(stderr)) lists.stderr.add(line);
  for (const line of asList(board)) lists.boardList.add(line);
}

export const commentary = {
  start({ game, seed }, timeline) {
    const seeded = seed === undefined ? "" : ` (seed ${seed})`;
    lists.eventLog.add(
      `${game?.name ?? "Match"}: ${timeline.names.join(" vs ")}${seeded}`,
      "status",
    );
  },

  /** Fills the lists for a state whose debug data the game did not list itself. */
  state({ message, turn: number, turns }, timeline) {
    for (const turn of turns) listTurn(turn, number, timeline);
    listBoards(turns, message.debugData);
    if (turns.length === 0 && message.debugData) listDebugData(message.debugData);
  },

  /** A game cannot have listed a log that it was not handed: a private one, or any in format 2. */
  unlistedLogs({ turns }, timeline) {
    for (const turn of turns) {
      if (timeline.format > 1 || timeline.players[turn.player - 1]?.private) listLog(turn);
    }
  },

  refusal(entry, timeline) {
    const { message } = entry;
    const seat = seatOf(message);
    const name = timeline.names[seat - 1];
    if (timeline.isSecret(entry)) return lists.eventLog.add(`Invalid move from ${name}`, "warning");
    const move = message.turn?.move;
    const what = move === null ? "No move" : move ? `Invalid move "${move}"` : "Invalid move";
    lists.eventLog.add(`${what} from ${name}: ${message.reason}`, "warning");
    if (!message.turn) return listDebugData({ stdout: message.move, stderr: message.stderr });
    if (typeof move === "string") lists.stdout.add(labelled(seat, move), "warning");
    return listLog(message.turn);
  },

  forfeit({ message: { player, reason, detail }, turn }, timeline) {
    const name = timeline.names[player - 1];
    const why = FORFEITS.get(reason) ?? "forfeited";
    lists.moveList.add(`${turn + 1}. ${name}: (out: ${why})`, `seat-${player}`);
    lists.eventLog.add(`Out in turn ${turn + 1}: ${detail || `${name} ${why}.`}`, "error");
  },

  result(result, timeline) {
    const kind = result.reason === "game_error" ? "error" : "status";
    lists.eventLog.add(headline(result, timeline.names), kind);
  },
};
