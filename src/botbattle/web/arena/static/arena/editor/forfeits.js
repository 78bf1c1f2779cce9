// What a forfeit tells of the editor's code. `versions` has one for each player, or else null.

import { noteForfeits } from "./code-versions.js";
import { markError } from "./editor.js";

export function markCrash(versions, { player, reason, log }) {
  const version = versions[player - 1];
  if (version && reason === "crash") markError(version, log);
}

export function noteWhoForfeited(gameId, versions, { forfeits, result }) {
  const out = forfeits.map(({ player }) => versions[player - 1]);
  const wasPlayedOut = ["rules", "turn_limit"].includes(result.reason);
  for (const version of versions.filter(Boolean)) {
    // One version can have several seats.
    const isOut = out.some((each) => each?.number === version.number);
    if (isOut || wasPlayedOut) noteForfeits(gameId, version, isOut);
  }
}

/** A series' `versions` end with its baseline's. */
export function noteWhoKeptForfeiting({ game, played, forfeits, baselineForfeits }, versions) {
  // Nothing is learnt of a bot whose opponents always fail first.
  const isTried = (side) =>
    forfeits.length === 1 || forfeits.some((count, other) => other !== side && count < played);
  for (const [side, count] of [...forfeits, baselineForfeits].entries()) {
    const version = versions[side];
    if (version && played && isTried(side)) noteForfeits(game, version, count >= played / 2);
  }
}
