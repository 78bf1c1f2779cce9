// Where a draft is saved: in this browser, or with a login, on the server.

import { get, post } from "../api.js";
import { isLeavingToLogIn } from "../login.js";
import { keep, kept, keptBeforeLogin, recall, remember, UNSENT, user } from "../memory.js";

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const OVERWROTE = "This replaced code that you saved somewhere else.";

/** `events` has newer(source), setAside(source, why) and problem(text), which is "" once mended. */
export function draftOf(gameId, language, events) {
  const key = `draft.${gameId}.${language}`;
  const path = `drafts/${encodeURIComponent(gameId)}/${language}`;
  return user ? new AccountDraft(key, path, events) : browserDraft(key, events);
}

function browserDraft(key, events) {
  // Otherwise a tab left open would overwrite newer work with its old copy.
  addEventListener("storage", (event) => {
    if (event.key === `arena.${key}` && kept(key) !== null) events.newer(kept(key));
  });
  return {
    load: async () => kept(key),
    keepReplaced() {}, // The editor's own list lasts as long as the draft does.
    save(source) {
      if (keep(key, source)) return;
      events.problem("This browser will not save your code. Download it before you leave.");
    },
  };
}

class AccountDraft {
  #key;
  #path;
  #events;
  #revision = 0;
  /** What the server has yet to confirm. The tab keeps a copy, through a reload or a new login. */
  #unsent = null;
  #replaced = null;
  #timer = null;
  #isSending = false;
  #hasFailed = false;

  constructor(key, path, events) {
    this.#key = key;
    this.#path = path;
    this.#events = events;
    addEventListener("focus", () => this.#catchUp().catch(() => {}));
    addEventListener("pagehide", () => this.#send());
    document.querySelector("#logOut").addEventListener("submit", (event) => {
      if (this.#unsent === null || event.defaultPrevented) return;
      event.preventDefault();
      this.#send().then(() => event.target.submit());
    });
    addEventListener("beforeunload", (event) => {
      if (this.#hasFailed && !(isLeavingToLogIn() && this.#note())) event.preventDefault();
    });
  }

  async load() {
    const saved = await get(this.#path);
    const unsent = recall(UNSENT + this.#key);
    this.#revision = unsent?.revision ?? saved.revision;
    const source = unsent?.source ?? saved.source;
    this.#replaced = unsent?.replaced ?? null;
    if (source === saved.source) this.#note();
    else this.save(source);
    for (const replaced of [saved.replaced, this.#replaced]) {
      if (replaced !== null) this.#events.setAside(replaced, "");
    }
    // It is only offered, since on a shared computer it may be someone else's.
    const anonymous = source === null && keptBeforeLogin(this.#key);
    if (anonymous)
      this.#events.setAside(anonymous, "This browser has code from before you logged in.");
    return source;
  }

  save(source) {
    this.#unsent = source;
    this.#note();
    this.#sendIn(PAUSE_MS);
  }

  keepReplaced(source) {
    this.#replaced = source;
  }

  /** Returns whether the tab's copy will outlive the page. */
  #note() {
    const unsent = { source: this.#unsent, revision: this.#revision, replaced: this.#replaced };
    return remember(UNSENT + this.#key, this.#unsent === null ? null : unsent);
  }

  #sendIn(ms) {
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.#send();
    }, ms);
  }

  async #send() {
    const source = this.#unsent;
    if (source === null || this.#isSending) return;
    this.#isSending = true;
    try {
      const edited = { source, revision: this.#revision, replaced: this.#replaced };
      const saved = await post(this.#path, edited, true);
      if (this.#replaced === edited.replaced) this.#replaced = null;
      this.#revision = saved.revision;
      if (this.#unsent === source) this.#unsent = null;
      this.#note();
      if (this.#hasFailed) this.#events.problem("");
      if (saved.replaced !== null) this.#events.setAside(saved.replaced, OVERWROTE);
      this.#hasFailed = false;
    } catch (error) {
      this.#hasFailed = true;
      this.#events.problem(`Your code is not saved yet. ${error.message}`);
    }
    this.#isSending = false;
    if (this.#unsent !== null) this.#sendIn(this.#hasFailed ? RETRY_MS : PAUSE_MS);
  }

  async #catchUp() {
    const { source, revision, replaced } = await get(this.#path);
    if (this.#unsent !== null || revision <= this.#revision) return;
    this.#revision = revision;
    this.#events.newer(source);
    if (replaced !== null) this.#events.setAside(replaced, "");
  }
}
