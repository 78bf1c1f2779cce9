// The players that come from the editor: its code as it is now, and its earlier versions.

import { uploadBot } from "../seats/bot-files.js";
import {
  addVersion,
  onVersionsChange,
  titleOfVersion,
  versionOptions,
  versionsOf,
} from "./code-versions.js";
import { clearMark, currentCode, isShowing, markError, openCode, say, suffixOf } from "./editor.js";

export const MY_CODE = "code";
export const PREVIOUS = "previous";
const NUMBERED = "version:";
const picker = document.querySelector("#versions");
let gameId = null;

export const isFromEditor = (player) =>
  player === MY_CODE || player === PREVIOUS || player.startsWith(NUMBERED);

export const hasPreviousVersion = () => Boolean(versionFor(PREVIOUS));

export function showVersionsOf(game) {
  gameId = game.id;
  fillPicker();
}

export function editorChoices() {
  return [
    new Option("My code", MY_CODE),
    new Option("My previous version", PREVIOUS),
    ...versionOptions(gameId, NUMBERED),
  ];
}

/** Which version a player stands for just now, where its title does not say. */
export function captionOf(player) {
  if (!isFromEditor(player)) return "";
  const version = versionFor(player);
  if (player.startsWith(NUMBERED)) return version?.forfeits ? "forfeited" : "";
  if (version) return titleOfVersion(version);
  return player === MY_CODE ? "not yet run" : "none yet";
}

/** Builds what needs it. Gives the server's `players` and `names`, and the editor's `versions`. */
export async function buildPlayers(chosen) {
  const built = new Map();
  for (const player of new Set(chosen.filter(isFromEditor))) {
    built.set(player, await buildFromEditor(player));
  }
  const bots = chosen.map((player) => built.get(player));
  return {
    players: bots.map((bot, index) => (bot ? `upload:${bot.id}` : chosen[index])),
    names: bots.map((bot) => bot?.name ?? null),
    versions: bots.map((bot) => bot?.version ?? null),
  };
}

/** Returns the bot's `id`, its `name` in a match, and the `version` that it was built from. */
async function buildFromEditor(player) {
  const [ownGame, code] = [gameId, await currentCode()];
  const earlier = player === MY_CODE ? null : versionFor(player);
  if (player !== MY_CODE && !earlier) {
    throw new Error(
      "There is no previous version yet: one that differs from the editor's code, and has " +
        "played without forfeiting. Run your code, change it, and try again.",
    );
  }
  if (!earlier) clearMark();
  const { id } = await build("my_bot", earlier ?? code).catch((error) => {
    markError(earlier ?? code, error.message);
    throw error;
  });
  const version = earlier ?? (await addVersion(ownGame, code));
  return { id, version, name: `my_bot v${version.number}` };
}

/** A folder gives a bot its name, and unlike a file's name it cannot hide a library's module. */
export async function buildMyCodeAs(name) {
  const folder = name.trim().replace(/[^\p{L}\p{N}]+/gu, "_") || "friend";
  return build(`${folder}/my_bot`, await currentCode());
}

function versionFor(player) {
  return versionsOf(gameId).find((version) => {
    if (player === MY_CODE) return isShowing(version);
    // Beating a version that crashed on a typing mistake would prove nothing.
    if (player === PREVIOUS) return !isShowing(version) && !version.forfeits;
    return player === NUMBERED + version.number;
  });
}

function build(name, { language, source }) {
  return uploadBot([[name + suffixOf(language), new Blob([source])]], { draft: true });
}

function fillPicker() {
  picker.replaceChildren(new Option("Versions", ""), ...versionOptions(gameId, NUMBERED));
  picker.hidden = picker.length === 1;
}

onVersionsChange(fillPicker);
picker.addEventListener("change", () => {
  const version = versionFor(picker.value);
  picker.value = "";
  openCode(version, `This is ${titleOfVersion(version)}.`).catch((error) =>
    say(error.message, true),
  );
});
