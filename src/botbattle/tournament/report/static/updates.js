// Served by a contest, the page loads again when a round is published or an entry struck out.

import { results } from "#report/results.js";

const LOOK_MS = 5000;

async function look() {
  const response = await fetch("site/stamp.txt");
  const isChanged = response.ok && (await response.text()) !== results.stamp;
  // A game that is being watched is left to finish, unless an audience waits for the new page.
  if (document.querySelector("dialog[open]") && !results.hasAudience) return;
  if (response.status === 404) location.replace(results.homeUrl);
  else if (isChanged) location.reload();
}

export async function followUpdates() {
  while (results.stamp) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    // The server may be restarting, so a failure is left for the next try.
    if (!document.hidden) await look().catch(() => {});
  }
}
