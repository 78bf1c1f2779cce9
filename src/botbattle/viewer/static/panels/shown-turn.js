// Which turn the inspector and the drawings are about.

import { playback } from "#player/playback/playback.js";

/** A refused move has no state of its own, so one that was asked for is held until a seek. */
let picked = null;

export const shownTurn = {
  /** The attempt that was asked for, while playback stays with it. */
  get picked() {
    const { timeline, position } = playback;
    if (picked?.timeline !== timeline || picked.attempt.entry.position !== position) picked = null;
    return picked?.attempt;
  },

  get number() {
    const { timeline, position } = playback;
    if (shownTurn.picked) return shownTurn.picked.number;
    const state = timeline.stateAt(position);
    if (playback.isAtEnd || state?.kind === "final") return timeline.attempts.at(-1)?.number;
    return state?.turn;
  },

  pick(attempt) {
    playback.seek(attempt.entry.position);
    picked = { attempt, timeline: playback.timeline };
    playback.onChange();
  },
};

/** How many of the timeline's attempts may be seen. Only the newest turn can be a secret. */
export const openCount = (timeline) =>
  timeline.attempts.findLastIndex(({ entry }) => !timeline.isSecret(entry)) + 1;
