// Opening a contest's trial or ladder game in the Arena, where it can be pinned and played on.

import { getFile, post } from "../api.js";
import { showProblem } from "../problem.js";

export async function openContestReplay(id, showReplay) {
  try {
    const form = new FormData();
    form.append("file", await getFile(`contests/replays/${encodeURIComponent(id)}`), "game.jsonl");
    await showReplay(await post("replays", form));
  } catch (error) {
    showProblem("That game did not open", error.message);
  }
}
