// A series, as the API gives it, in words. Every figure is the server's.

import { versus } from "../widgets.js";

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

export const placeText = (rank) => ORDINALS[rank - 1];
const percent = (share) => `${Math.round(share * 100)}%`;
const signed = (format) => (value) => (value > 0 ? "+" : "") + format(value);
const likely = (format, low, high) =>
  low === null || high === null ? "" : ` (likely ${format(low)} to ${format(high)})`;

export function scoreText(score) {
  const digits = Math.abs(score) < 100 ? { maximumSignificantDigits: 3 } : null;
  return score.toLocaleString("en", digits ?? { maximumFractionDigits: 0 });
}

export function verdictOn(series) {
  const { players, baseline, verdict, played, finished, meanScore } = series;
  const [own, ...opponents] = players;
  if (!finished) return `${versus(players)}${baseline ? `, compared with ${baseline}` : ""}…`;
  if (!played) return "No game was finished.";
  if (!baseline && !opponents.length) return `${own} scores ${scoreText(meanScore)} on average.`;
  const other = baseline ?? (opponents.length === 1 ? opponents[0] : "its opponents");
  if (verdict === "undecided") return `Too close to call between ${own} and ${other}.`;
  const how = restsOnForfeits(series) ? ", but mostly through forfeits" : "";
  return `${own} is ${verdict} than ${other}${how}.`;
}

export function tallyOf(series) {
  const { players, played, games, finished } = series;
  const figures = [scores, wins][players.length - 1] ?? places;
  const sentences = [
    `${played} of ${games} games${played ? `: ${figures(series)}` : "."}`,
    played && series.baseline && comparison(series),
    ...(finished ? caveats(series) : []),
  ];
  return sentences.filter(Boolean).join(" ");
}

function scores({ meanScore, scoreLow, scoreHigh }) {
  return `mean score ${scoreText(meanScore)}${likely(scoreText, scoreLow, scoreHigh)}.`;
}

function wins({ wins, draws, losses, rate, low, high }) {
  const tally = `${wins} won, ${draws} drawn, ${losses} lost.`;
  return `${tally} Win rate ${percent(rate)}${likely(percent, low, high)}.`;
}

function places({ places, rate, low, high }) {
  const counts = places.flatMap((count, at) => (count ? `${placeText(at + 1)} in ${count}` : []));
  const share = `${percent(rate)} of its opponents${likely(percent, low, high)}`;
  return `${counts.join(", ")}. It beat ${share}, where 50% is level.`;
}

function comparison(series) {
  const { players, baseline, difference, differenceLow, differenceHigh } = series;
  const isSolo = players.length === 1;
  const format = signed(isSolo ? scoreText : percent);
  const gap = format(difference) + likely(format, differenceLow, differenceHigh);
  if (!isSolo) {
    return `In the same seats ${baseline} beat ${percent(series.baselineRate)}: a gap of ${gap}.`;
  }
  return (
    `On the same seeds ${baseline} had ${scoreText(series.baselineScore)}: a gap of ${gap}. ` +
    `Higher on ${series.wins} seeds, level on ${series.draws}, lower on ${series.losses}.`
  );
}

function restsOnForfeits({ players, wins, losses, forfeits }) {
  return players.length === 2 && (forfeits[1] - forfeits[0]) / (wins - losses) >= 0.5;
}

function caveats({ problem, distinctGames, played }) {
  const different = distinctGames === 1 ? "1 game was" : `${distinctGames} games were`;
  return [
    distinctGames < played && `Only ${different} different; repeats prove nothing more.`,
    problem && `Ended early: ${problem}`,
  ];
}
