// Telling the server what a projector shows, and telling its teacher when that fails.

const GAP_MS = 100;
const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;
const LOGGED_OUT = "The audience cannot follow: your login has ended. Log in again in another tab.";
const CUT_OFF = "The audience cannot follow: the server does not answer. Trying again…";

const form = document.querySelector("#audience");
export let hasEnded = !form.code.value;

function showProblem(text) {
  for (const each of document.querySelectorAll(".audience-link")) {
    each.querySelector('[data-part="problem"]').textContent = text;
    each.querySelector('[data-part="link"]').hidden = hasEnded;
  }
}

/** Returns what went wrong, if anything did. */
async function post(text, ended) {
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
  return hasEnded ? ended : CUT_OFF;
}

/** Returns what to call when `screen()` may have changed. `ended` is shown once the link has. */
export function leadAudience(screen, ended) {
  let told = null;
  let isTelling = false;

  /** One request at a time, so that none overtakes another. A tab out of sight is no projector. */
  async function tell() {
    if (isTelling) return;
    isTelling = true;
    while (!hasEnded && !document.hidden) {
      const text = JSON.stringify(screen());
      if (text === told) break;
      const problem = await post(text, ended);
      told = problem ? null : text;
      showProblem(problem);
      await new Promise((resolve) => setTimeout(resolve, problem ? RETRY_MS : GAP_MS));
    }
    isTelling = false;
  }

  showProblem(hasEnded ? ended : "");
  document.addEventListener("visibilitychange", () => {
    told = null; // Another tab may have led meanwhile.
    tell();
  });
  tell();
  return tell;
}
