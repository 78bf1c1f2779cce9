// Keeps each part marked data-live as the server would now draw it.

import { user } from "../arena/memory.js";
import { isSending } from "./forms.js";

const BUSY_MS = 700;
const SLOWING = 1.25;
const SLOWEST_BUSY_MS = 3000;
const CALM_MS = 8000;
/** A long page, or a busy server, is asked less often. */
const REST_FOR_EACH_MS = 4;

/** As last drawn, by id. */
const drawn = new Map();
let isPressing = false;

// A form's token is masked afresh each time, which is no change.
const looksOf = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
const parts = () => [...document.querySelectorAll("[data-live]")];

function replace(part, fresh) {
  if (looksOf(fresh) === drawn.get(part.id) || part.querySelector("input:checked")) return;
  drawn.set(part.id, looksOf(fresh));
  for (const { id } of part.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${id}`)?.toggleAttribute("open");
  }
  const focusable = (within) => [...within.querySelectorAll("a, button, summary")];
  const focused = focusable(part).indexOf(document.activeElement);
  part.replaceWith(fresh);
  focusable(fresh)[focused]?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href, { headers: { "X-Refresh": "parts" } });
  if (!response.ok || response.redirected) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A button that is replaced between a press and its release is never clicked.
  if (isPressing || isSending() || document.querySelector("dialog[open]")) return;
  if (page.body.dataset.user !== user) return;
  for (const part of parts()) {
    const fresh = page.getElementById(part.id);
    if (fresh) replace(part, fresh);
  }
}

export async function keepPartsLive() {
  for (const part of parts()) drawn.set(part.id, looksOf(part));
  addEventListener("pointerdown", () => {
    isPressing = true;
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    addEventListener(type, () => {
      isPressing = false;
    });
  }
  // The server may be restarting, so a failure is left for the next try.
  const refreshIfSeen = () => drawn.size > 0 && !document.hidden && refresh().catch(() => {});
  document.addEventListener("visibilitychange", refreshIfSeen);
  let [took, wait, wasBusy] = [0, 0, false];
  while (drawn.size > 0) {
    // The longer that a wait has been, the less a second matters, and the more are waiting too.
    const isBusy = document.querySelector("[data-busy]");
    wait = isBusy ? Math.min(wasBusy ? wait * SLOWING : BUSY_MS, SLOWEST_BUSY_MS) : CALM_MS;
    wasBusy = Boolean(isBusy);
    await new Promise((resolve) => setTimeout(resolve, Math.max(wait, REST_FOR_EACH_MS * took)));
    const asked = performance.now();
    await refreshIfSeen();
    took = Math.min(performance.now() - asked, CALM_MS);
  }
}
