// A game's pinned positions: in this browser, or with a login, on the server.
// A pin is {board, name, right, wrong, earlier, options, players}, and only `board` is sure to be there.

import { get, post } from "../api.js";
import { keep, kept, user } from "../memory.js";

const { maxPins, maxPinsBytes, tooManyPins } = document.body.dataset;

/** A board is pinned once, for each choice of options. */
export const identityOf = ({ board, options = {} }) =>
  JSON.stringify([board, Object.entries(options).sort()]);

const pathOf = (gameId) => `drafts/${encodeURIComponent(gameId)}/pins`;

const onServer = {
  list: (gameId) => get(pathOf(gameId)),
  change: (gameId, change) => post(pathOf(gameId), change),
};

const inBrowser = {
  list: (gameId) => kept(`pins.${gameId}`) ?? [],

  change(gameId, { add = [], remove = [] }) {
    const all = new Map([...inBrowser.list(gameId), ...add].map((pin) => [identityOf(pin), pin]));
    for (const pin of remove) all.delete(identityOf(pin));
    const pins = [...all.values()];
    if (pins.length > maxPins || new Blob([JSON.stringify(pins)]).size > maxPinsBytes) {
      throw new Error(tooManyPins);
    }
    keep(`pins.${gameId}`, pins);
    return pins;
  },
};

/** Each method gives the game's list. */
export const pinStore = user ? onServer : inBrowser;
