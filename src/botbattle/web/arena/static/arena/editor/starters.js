// A game's starter bots, which its author may edit while a draft that began as one is open.

import { keep, kept } from "../memory.js";

const nameOf = (gameId, language) => `starter.${gameId}.${language}`;

/** As it was when it was last fetched, or null. */
export const knownStarter = (gameId, language) => kept(nameOf(gameId, language));

export async function fetchStarter(gameId, language) {
  const response = await fetch(`/games/${encodeURIComponent(gameId)}/starters/${language}`);
  if (!response.ok) {
    throw new Error(`The starter did not load: the server said ${response.status}.`);
  }
  const text = await response.text();
  keep(nameOf(gameId, language), text);
  return text;
}

/** A draft that is still the old starter becomes the new one. Any other is left to `onLeftBehind`. */
export async function followStarter(doc, gameId, language, onLeftBehind) {
  const before = knownStarter(gameId, language);
  const now = await fetchStarter(gameId, language).catch(() => before); // A draft can do without.
  const isDraft = (text) => text.replace(/\r/g, "") === doc.getValue().replace(/\r/g, "");
  if (before === null || now === before || isDraft(now)) return;
  if (isDraft(before)) doc.setValue(now);
  else onLeftBehind();
}
