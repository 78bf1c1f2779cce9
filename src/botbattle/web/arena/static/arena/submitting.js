// Submitting the editor's code to a contest of the game on screen.

import { get, post } from "./api.js";
import { currentCode, markError, say } from "./editor.js";
import { remember, user } from "./memory.js";
import { showProblem } from "./problem.js";

const bar = document.querySelector("#submitBar");
const choice = bar.querySelector("select");
const button = bar.querySelector("button");
let contests = [];
let linked = null;

/** Returns the game of the contest that the address names, which then has the contest's options. */
export async function loadContests(id) {
  contests = user ? (await get("contests")).filter((contest) => contest.entry?.isOpen) : [];
  linked = contests.find((contest) => String(contest.id) === id);
  if (linked) remember(`options.${linked.game}`, linked.options);
  return linked?.game;
}

export function offerSubmitting(game) {
  const chosen = choice.value || String(linked?.id);
  const options = contests
    .filter((contest) => contest.game === game.id)
    .map(({ id, title }) => new Option(title, id, false, String(id) === chosen));
  choice.replaceChildren(...options);
  bar.hidden = options.length === 0;
}

async function submit() {
  const code = await currentCode();
  const form = new FormData();
  form.append("files", new Blob([code.source]), `my_bot${code.suffix}`);
  let version = await post(`contests/${choice.value}/submissions`, form);
  say(`Version ${version.number} has arrived, and is being tried…`);
  button.disabled = false;
  while (version.state === "queued") {
    await new Promise((resolve) => setTimeout(resolve, 500));
    // It has arrived, so a server that is restarting is no reason for alarm.
    version = await get(`contests/submissions/${version.id}`).catch(() => version);
  }
  if (version.state === "passed") return say(`Version ${version.number} works. ${version.report}`);
  const plays = version.active ? "It plays until you have one that works." : "It will not play.";
  const what = version.state === "untried" ? "could not be tried" : "failed";
  const news = `Version ${version.number} ${what}. ${plays}`;
  say(news, true);
  showProblem(news, version.report);
  markError(code, version.report);
}

button.addEventListener("click", () => {
  button.disabled = true;
  submit().catch((error) => {
    button.disabled = false;
    showProblem("It was not submitted", error.message);
  });
});
