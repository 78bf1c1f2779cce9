// Who can take a seat: the editor's code, uploads, friends' bots, built-in bots and people.
// A player is a string, as in the API, except for those from the editor.

import { get } from "../api.js";
import { editorChoices, isFromEditor, MY_CODE } from "../editor/my-code.js";
import { keep, kept } from "../memory.js";

export const HUMAN = "human";
const MAX_FRIENDS = 30;
let uploads = [];

export const isBuiltIn = (player) => player.startsWith("builtin:");
export const isOwnBot = (player) => isFromEditor(player) || player.startsWith("upload:");

/** How far a player is the one that the visitor is working on. */
export function closeness(player) {
  if (player === MY_CODE) return 4;
  if (player.startsWith("upload:")) return 3;
  if (player === HUMAN) return 2;
  return Number(isFromEditor(player));
}

export async function loadUploads() {
  uploads = await get("bots");
}

/** Keeps a shared bot on offer in this game. Returns it as a player. */
export function addFriend(game, bot) {
  const others = friendsIn(game).filter(({ code }) => code !== bot.code);
  keep(`friends.${game.id}`, [bot, ...others].slice(0, MAX_FRIENDS));
  return `shared:${bot.code}`;
}

/** Who sits in a seat until somebody chooses. */
export function defaultPlayer(game, number) {
  const builtIn = game.opponents.map((name) => `builtin:${name}`);
  if (number > 1) return builtIn[(number - 2) % builtIn.length];
  // Only a game's own starter is sure to play it.
  return game.starters.length ? MY_CODE : (builtIn[1] ?? builtIn[0]);
}

/** The visitor's own bots, as options for a select. */
export const ownBotChoices = () => [new Option("My code", MY_CODE), ...uploadChoices()];

/** Every bot that can play the game, as groups for a select. */
export function botChoices(game) {
  const builtIn = game.opponents.map((name) => new Option(name, `builtin:${name}`));
  const friends = friendsIn(game).map(
    ({ name, code }) => new Option(`${name} · ${code}`, `shared:${code}`),
  );
  const { keptHours } = document.body.dataset;
  return [
    ...group("From the editor", editorChoices()),
    ...group(`Your uploads (kept for ${keptHours} hours)`, uploadChoices()),
    ...group("Friends' bots", friends),
    ...group("Built-in bots", builtIn),
  ];
}

export function seatChoices(game, number) {
  const human = new Option("Human (you)", HUMAN);
  // A broken game has not said how many seats it has.
  if (game.players && !game.humanSeats.includes(number)) {
    human.disabled = true;
    human.text = `Human (player ${game.humanSeats.join(" or ")} only in this game)`;
  }
  return [...botChoices(game), ...group("People", [human])];
}

/** Fills a select, and picks the first of `preferred` that it offers, or else its first. */
export function offer(select, choices, preferred) {
  select.replaceChildren(...choices);
  const offered = [...select.options].filter((each) => !each.disabled).map((each) => each.value);
  select.value = preferred.find((player) => offered.includes(player)) ?? offered[0];
}

function uploadChoices() {
  return uploads.map((bot) => new Option(titleOf(bot), `upload:${bot.id}`));
}

function friendsIn(game) {
  const known = kept(`friends.${game.id}`) ?? [];
  return known.filter(({ expires }) => new Date(expires) > Date.now());
}

function group(label, options) {
  const element = Object.assign(document.createElement("optgroup"), { label });
  element.append(...options);
  return options.length ? [element] : [];
}

/** The time tells one version of a bot from the next. */
function titleOf(bot) {
  const start = bot.startFile.startsWith(`${bot.name}.`) ? "" : ` (${bot.startFile})`;
  return `${bot.name}${start} · ${new Date(bot.uploadedAt).toLocaleTimeString()}`;
}
