// Keeping players in step: one leads, and tells its host where it is. The others follow.

import { part, tellHost } from "#player/page.js";
import { controls } from "#player/panels/controls.js";
import { clock } from "#player/playback/clock.js";
import { playback } from "#player/playback/playback.js";

/** At normal speed, a follower that is more states behind than this jumps. */
const MOST_BEHIND = 3;

/** `tag` comes back in each report, so that none is taken for a later match's. */
export function lead({ tag }) {
  const match = playback.timeline;
  let told = "";
  controls.onRefresh = () => {
    const { position, paused } = playback;
    const report = `${position} ${paused} ${clock.speed}`;
    if (report === told || match !== playback.timeline) return;
    told = report;
    tellHost({ type: "playback", tag, position, paused, speed: clock.speed });
  };
  controls.onRefresh();
}

function giveUpControls() {
  part("player").dataset.following = "";
  window.addEventListener("keydown", (event) => event.stopImmediatePropagation(), true);
}

/** Plays on to `position`, and waits there. */
export function follow({ position, paused, speed }) {
  if (!("following" in part("player").dataset)) giveUpControls();
  controls.onRefresh = () => {
    if (playback.position >= position) playback.paused = true;
  };
  playback.setSpeed(speed);
  const behind = Math.min(position, playback.timeline.lastPosition) - playback.position;
  const isFar = behind > (paused ? 1 : MOST_BEHIND * Math.max(1, speed));
  // One that has only just come starts where the leader is.
  if (behind < 0 || isFar || (playback.position < 0 && position > 0)) playback.seek(position);
  else if (behind > 0) playback.setPaused(false);
}
