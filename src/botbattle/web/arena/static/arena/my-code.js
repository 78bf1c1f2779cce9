// Building the editor's code, and the version of it that ran before.

import { uploadBot } from "./bot-files.js";
import { clearMark, currentCode, markError } from "./editor.js";
import { keep, kept, recall, remember } from "./memory.js";

/** The last two different versions that built, newest first. */
const versionsOf = (gameId) => kept(`versions.${gameId}`) ?? [];

function build(name, { suffix, source }) {
  return uploadBot([[name + suffix, new Blob([source])]], { draft: true });
}

/** Returns the bot's `id`, and the `code` that it was built from. */
export async function buildMyCode(gameId) {
  const code = await currentCode();
  clearMark();
  try {
    const { id } = await build("my_bot", code);
    const older = versionsOf(gameId).filter(({ source }) => source !== code.source);
    keep(`versions.${gameId}`, [code, ...older].slice(0, 2));
    return { id, code };
  } catch (error) {
    markError(code, error.message);
    throw error;
  }
}

/** A folder gives a bot its name, and unlike a file's name it cannot hide a library's module. */
export async function buildMyCodeAs(name) {
  const folder = name.trim().replace(/[^\p{L}\p{N}]+/gu, "_") || "friend";
  return build(`${folder}/my_bot`, await currentCode());
}

/** It stays the same until released, so that each new try is measured against one opponent. */
export async function buildMyPreviousVersion(gameId) {
  const { source } = await currentCode();
  const previous =
    recall(`held.${gameId}`) ?? versionsOf(gameId).find((version) => version.source !== source);
  if (!previous) {
    throw new Error("There is no previous version yet. Run your code, change it, and try again.");
  }
  remember(`held.${gameId}`, previous);
  return build("previous", previous);
}

export function releaseMyPreviousVersion(gameId) {
  remember(`held.${gameId}`, null);
}
