// Added to the finals' own site: tells the server what the projector is showing.

import { byId } from "#player/shared/dom.js";
import { results } from "#report/results.js";
import { watching } from "#report/watch.js";
import { sceneOnScreen } from "./scene.js";

const GAP_MS = 100;
const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;
const ENDED = "The audience's link has ended. The Finals tab can make a new one.";
const LOGGED_OUT = "The audience cannot follow: your login has ended. Log in again in another tab.";
const CUT_OFF = "The audience cannot follow: the server does not answer. Trying again…";

const form = byId("audience");
const strip = document.querySelector(".audience-link");
const strips = [strip, strip.cloneNode(true)];
let hasEnded = !form.code.value;
let told = null;
let isTelling = false;

function showProblem(text) {
  for (const each of strips) {
    each.querySelector('[data-part="problem"]').textContent = text;
    each.querySelector('[data-part="link"]').hidden = hasEnded;
  }
}

function screen() {
  const { playback } = watching;
  const scene = playback ? null : sceneOnScreen();
  return JSON.stringify({ stamp: results.stamp, playback, scene });
}

/** Returns what went wrong, if anything did. */
async function post(text) {
  const body = new URLSearchParams(new FormData(form));
  body.set("screen", text);
  // Logging in again changes the token.
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const request = { method: "POST", body, redirect: "manual", signal };
  const response = await fetch(form.action, request).catch(() => null);
  if (response?.ok) return "";
  if (response?.type === "opaqueredirect" || response?.status === 403) return LOGGED_OUT;
  hasEnded = [404, 409].includes(response?.status);
  return hasEnded ? ENDED : CUT_OFF;
}

/** One request at a time, so that none overtakes another. A tab out of sight is no projector. */
async function tell() {
  if (isTelling) return;
  isTelling = true;
  for (let text = screen(); text !== told && !hasEnded && !document.hidden; text = screen()) {
    const problem = await post(text);
    told = problem ? null : text;
    showProblem(problem);
    await new Promise((resolve) => setTimeout(resolve, problem ? RETRY_MS : GAP_MS));
  }
  isTelling = false;
}

document.body.prepend(strips[0]);
byId("watch-problem").before(strips[1]);
showProblem(hasEnded ? ENDED : "");
results.hasAudience = !hasEnded;
watching.onChange = tell;
new MutationObserver(tell).observe(byId("view"), { childList: true, subtree: true });
document.addEventListener("visibilitychange", () => {
  told = null; // Another tab may have led meanwhile.
  tell();
});
tell();
