// The panel that ends a match: who won and why, the ranking, and a failed bot's last words.

import { part, showText } from "#player/page.js";
import { badge } from "#player/panels/seat-list.js";
import { logOf } from "#player/playback/logs.js";
import {
  byRank,
  FORFEITS,
  headline,
  ordinal,
  scoreText,
  standingsAt,
} from "#player/playback/standings.js";
import { element } from "#player/shared/dom.js";

const LAST_LOG_LINES = 12;

const lastWordsOf = (turn) => logOf(turn).lines.slice(-LAST_LOG_LINES).join("\n");

/** The headline has said who won, so the first words of the detail would only repeat it. */
function grounds({ outcome, winner, detail, reason, scores }, names) {
  const label = (player) => `Player ${player} (${names[player - 1]})`;
  let said = `${label(winner)} won.`;
  if (outcome === "draw") said = "The game is a draw.";
  if (outcome === "score") said = `${label(1)} scored ${scoreText(scores?.[0])}.`;
  const rest = String(detail).startsWith(said) ? detail.slice(said.length).trim() : detail;
  const losers = names.filter((_, index) => index + 1 !== winner);
  const forfeit = outcome === "win" && losers.length === 1 && FORFEITS.get(reason);
  return rest || (forfeit ? `${losers[0]} ${forfeit}.` : null);
}

function rankingRow({ player, name, rank, score, forfeit }, timeline) {
  const out = timeline.forfeits.find(({ message }) => message.player === player);
  const why = forfeit && `${FORFEITS.get(forfeit) ?? "forfeited"} in turn ${out.turn + 1}`;
  return element(
    "tr",
    { "data-seat": player },
    element("th", { scope: "row" }, ordinal(rank)),
    element("td", {}, badge(player)),
    element(
      "td",
      {},
      element("strong", {}, name),
      why && element("small.bb-forfeit", {}, ` ${why}`),
    ),
    element("td", {}, score !== null && scoreText(score)),
  );
}

/** For one or two, the headline and the seats above it say as much. */
function showRanking(entry, timeline) {
  const isRanked = Boolean(entry.message.ranks) && timeline.seatCount > 2;
  const seats = isRanked ? byRank(standingsAt(timeline, entry)) : [];
  part("ranking").hidden = !isRanked;
  part("ranking").replaceChildren(...seats.map((seat) => rankingRow(seat, timeline)));
}

function showLastWords(timeline, result) {
  const forfeited = timeline.attempts.filter(({ forfeit }) => forfeit).map(({ turn }) => turn);
  const decisive = FORFEITS.has(result.reason) ? timeline.fatalRefusal?.turn : null;
  const turn = [...forfeited, decisive].findLast(lastWordsOf);
  const box = part("last-words");
  box.hidden = !turn;
  box.querySelector("h3").textContent = turn
    ? `The end of the log of ${timeline.names[turn.player - 1]}`
    : "";
  box.querySelector("pre").textContent = lastWordsOf(turn);
  box.querySelector("pre").scrollTop = box.querySelector("pre").scrollHeight;
}

export function showVerdict(entry, timeline) {
  const result = entry.message;
  const { outcome, reason, winner } = result;
  Object.assign(part("result").dataset, { outcome, reason, winner: winner ?? "" });
  part("result").dataset.seat = winner ?? "";
  part("result").hidden = false;
  part("verdict").textContent = headline(result, timeline.names);
  showText(part("detail"), grounds(result, timeline.names));
  showRanking(entry, timeline);
  showLastWords(timeline, result);
}

export function hideVerdict() {
  part("result").hidden = true;
  part("ranking").hidden = true;
}
