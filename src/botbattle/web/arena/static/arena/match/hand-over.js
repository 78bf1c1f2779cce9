// Passing the screen from one person to the next, in a game with hidden information.

const strip = document.querySelector("#handOver");
const cover = document.querySelector("#cover");

/** Leaves the board in view. `next` has the `seat` and `name` of whoever is to move. */
export function offerCover(next, onCover) {
  show(strip, next, `${next.name} is next.`, onCover);
  focus(strip.querySelector("button"));
}

/** With no `next`, nobody has been asked yet. */
export function showCover(next, onUncover) {
  show(cover, next, next ? `Pass the screen to ${next.name}` : "Waiting for a turn…", onUncover);
  // Not the button, or a key that is held down would show the next person's view.
  focus(cover);
}

export function hideHandOver() {
  strip.hidden = cover.hidden = true;
}

function focus(target) {
  if (!document.activeElement?.closest("#editorPane")) target.focus({ preventScroll: true });
}

function show(panel, next, text, onclick) {
  hideHandOver();
  // Nothing of this page can be seen over a player that fills the screen.
  if (document.fullscreenElement) document.exitFullscreen();
  panel.dataset.seat = next?.seat ?? "";
  panel.querySelector("b").textContent = text;
  Object.assign(panel.querySelector("button"), { hidden: !next, onclick });
  panel.hidden = false;
}
