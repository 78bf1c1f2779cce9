// The editor's code as it was each time that it ran: in this browser, or with a login, on the server.
// A version is {number, language, source, madeAt, forfeits}, and the one that ran last comes first.

import { get, post } from "../api.js";
import { keep, kept, user } from "../memory.js";

const MAX_VERSIONS = Number(document.body.dataset.maxVersions);
/** For one game, so that the browser keeps room for the drafts themselves. */
const MAX_CHARACTERS = 500_000;

const pathOf = (gameId) => `drafts/${encodeURIComponent(gameId)}/versions`;

const onServer = {
  list: (gameId) => get(pathOf(gameId)),
  add: (gameId, code) => post(pathOf(gameId), code),
  note: (gameId, number, forfeits) => post(`${pathOf(gameId)}/${number}`, { forfeits }),
};

const inBrowser = {
  list(gameId) {
    const stored = kept(`versions.${gameId}`) ?? [];
    // The first release stored them with no numbers.
    return stored.map((version, index) => ({ number: stored.length - index, ...version }));
  },

  add(gameId, code) {
    const all = inBrowser.list(gameId);
    const number = Math.max(0, ...all.map((version) => version.number)) + 1;
    const same = all.find((each) => each.language === code.language && each.source === code.source);
    const newest = same ?? { ...code, number, madeAt: new Date().toISOString(), forfeits: false };
    let room = MAX_CHARACTERS;
    const versions = [newest, ...all.filter((each) => each !== same)].filter(({ source }, at) => {
      room -= source.length;
      return at < 2 || (at < MAX_VERSIONS && room >= 0);
    });
    keep(`versions.${gameId}`, versions);
    return versions;
  },

  note(gameId, number, forfeits) {
    const noted = (version) => (version.number === number ? { ...version, forfeits } : version);
    keep(`versions.${gameId}`, inBrowser.list(gameId).map(noted));
  },
};

const store = user ? onServer : inBrowser;
const byGame = new Map();
const listeners = [];

function setVersions(gameId, versions) {
  byGame.set(gameId, versions);
  for (const listener of listeners) listener();
}

export const versionsOf = (gameId) => byGame.get(gameId) ?? [];

export function onVersionsChange(listener) {
  listeners.push(listener);
}

export async function loadVersions(gameId) {
  setVersions(gameId, await store.list(gameId));
}

/** Returns the version that `code` is, which is a new one unless it has run before. */
export async function addVersion(gameId, code) {
  setVersions(gameId, await store.add(gameId, code));
  return versionsOf(gameId)[0];
}

export async function noteForfeits(gameId, { number }, forfeits) {
  const version = versionsOf(gameId).find((each) => each.number === number);
  if (!version || Boolean(version.forfeits) === forfeits) return;
  version.forfeits = forfeits;
  setVersions(gameId, versionsOf(gameId));
  try {
    await store.note(gameId, number, forfeits);
  } catch {
    // It will be noted when that version next plays.
  }
}

export function titleOfVersion({ number, madeAt, forfeits }) {
  const made = new Date(madeAt);
  const day = made.toDateString() === new Date().toDateString() ? {} : { dateStyle: "medium" };
  const time = madeAt && made.toLocaleString(undefined, { ...day, timeStyle: "short" });
  return [`v${number}`, time, forfeits && "forfeited"].filter(Boolean).join(" · ");
}

/** Options for a select, the highest number first. */
export function versionOptions(gameId, prefix = "") {
  return versionsOf(gameId)
    .toSorted((one, other) => other.number - one.number)
    .map((version) => new Option(titleOfVersion(version), prefix + version.number));
}
