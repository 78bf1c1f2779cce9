// Submitting the editor's code to a contest of the game on screen.

import { get, post } from "../api.js";
import { choose, chosen } from "../choices.js";
import { loadVersions } from "../editor/code-versions.js";
import { clearMark, currentCode, markError, say, suffixOf } from "../editor/editor.js";
import { remember, user } from "../memory.js";
import { hideProblem, showProblem } from "../problem.js";
import { rememberSeatCount } from "../seats/lineup.js";
import { timeOf } from "../widgets.js";
import { playFor } from "./contest-allowance.js";

/** How soon an extension or a disqualification shows. */
const REFRESH_MS = 20_000;
const bar = document.querySelector("#submitBar");
const choice = bar.querySelector("select");
const button = bar.querySelector("button");
const due = bar.querySelector("p");
/** Those in which the visitor has an entry. */
let contests = [];
let gameId = null;
let isSending = false;
let attempts = 0;
let timer = 0;

const selected = () => contests.find(({ id }) => String(id) === choice.value);

/** Returns the game of the contest that the address names, with the contest's options and seats. */
export async function loadContests(linkedId) {
  if (!user) return undefined;
  const linked = (await fetchContests()).find(({ id }) => String(id) === linkedId);
  addEventListener("focus", refresh);
  if (!linked) return undefined;
  remember(`options.${linked.game}`, linked.options);
  rememberSeatCount(linked.game, linked.players);
  choose(`contest.${linked.game}`, linked.id);
  return linked.game;
}

export function offerSubmitting(game) {
  gameId = game.id;
  showContests();
}

async function fetchContests() {
  try {
    const all = await get("contests");
    const entered = all.filter(({ entry }) => entry);
    // The list is open to anyone, so a login that has ended only shortens it. This throws then.
    if (entered.length < contests.length) await loadVersions(gameId);
    contests = entered;
    return all;
  } finally {
    // The server's clock decides. Ours only says when to ask.
    const times = contests.flatMap(({ entry }) => [entry.deadline, entry.closes]);
    const waits = times.map((time) => new Date(time) - Date.now() + 500);
    clearTimeout(timer);
    if (contests.length)
      timer = setTimeout(refresh, Math.min(REFRESH_MS, ...waits.filter((ms) => ms > 0)));
  }
}

function refresh() {
  return fetchContests().then(showContests, () => {});
}

function showContests() {
  const own = contests.filter(({ game }) => game === gameId);
  const open = own.filter(({ entry }) => entry.isOpen);
  // Only a lone contest is picked for the visitor, and it stays picked when another opens.
  const [only, another] = open.length ? open : own;
  const wanted =
    own.find(({ id }) => id === chosen(`contest.${gameId}`)) ?? (another ? null : only);
  if (wanted?.entry.isOpen) choose(`contest.${gameId}`, wanted.id);
  const options = own.map(
    ({ id, title, entry }) => new Option(entry.isOpen ? title : `${title} (closed)`, id),
  );
  if (!wanted) options.unshift(new Option("Choose a contest", ""));
  const written = (list) => [...list].map(({ value, text }) => value + text).join();
  // Filling it again would close it under the pointer.
  if (written(options) !== written(choice.options)) choice.replaceChildren(...options);
  choice.value = wanted?.id ?? "";
  playFor(wanted);
  bar.hidden = own.length === 0;
  showDeadline();
}

function showDeadline() {
  const entry = selected()?.entry;
  const text = entry ? standingOf(entry) : "";
  if (due.textContent !== text) due.textContent = text;
  due.classList.toggle("closed", entry?.isOpen === false);
  button.disabled = isSending || !entry?.isOpen;
}

function standingOf({ isOpen, isLate, disqualified, deadline, closes }) {
  if (disqualified) return "Your entry is disqualified, so it takes no new version.";
  if (isLate) return `It was due ${timeOf(deadline)}. Late work is taken until ${timeOf(closes)}.`;
  if (isOpen) return `Due ${timeOf(deadline)}.`;
  return `The deadline passed: ${timeOf(deadline)}. Only your teacher can extend it.`;
}

async function send(contest, { language, source }) {
  const form = new FormData();
  form.append("files", new Blob([source]), `my_bot${suffixOf(language)}`);
  return post(`contests/${contest.id}/submissions`, form);
}

/** What is on screen is always the news of the newest attempt, and of no other. */
async function submit() {
  const [contest, attempt] = [selected(), ++attempts];
  hideProblem();
  clearMark();
  say("Sending…");
  isSending = true;
  showDeadline();
  try {
    const code = await currentCode();
    follow(await send(contest, code), contest, code, () => attempt === attempts);
  } catch (error) {
    say(`It was not submitted to ${contest.title}.`, true);
    showProblem("It was not submitted", error.message);
    refresh();
  }
  isSending = false;
  showDeadline();
}

async function follow(arrived, { title }, code, isNewest) {
  let version = arrived;
  const name = `${title}: Version ${version.number}${version.late ? " (late)" : ""}`;
  say(`${name} has arrived, and is being tried…`);
  while (version.state === "queued") {
    await new Promise((resolve) => setTimeout(resolve, 500));
    // It has arrived, so a server that is restarting is no reason for alarm.
    version = await get(`contests/submissions/${version.id}`).catch(() => version);
    if (!isNewest()) return;
  }
  if (version.state === "passed") return say(`${name} works. ${version.report}`);
  const plays = version.active ? "It plays until you have one that works." : "It will not play.";
  const news = `${name} ${version.state === "untried" ? "could not be tried" : "failed"}. ${plays}`;
  say(news, true);
  showProblem(news, version.report);
  markError(code, version.report);
}

button.addEventListener("click", submit);
choice.addEventListener("change", () => {
  choose(`contest.${gameId}`, selected()?.id ?? null);
  showContests();
});
