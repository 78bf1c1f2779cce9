// What the browser keeps for us. Where storage is forbidden or full, it lasts until the page closes.

class Store {
  #kind;
  #prefix;
  #unsaved = new Map();

  constructor(kind, prefix) {
    this.#prefix = prefix;
    this.#kind = kind;
  }

  read = (name) => {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(window[this.#kind].getItem(this.#prefix + name));
    } catch {
      return null;
    }
  };

  /** Returns whether it will outlive the page. */
  write = (name, value) => {
    try {
      window[this.#kind].setItem(this.#prefix + name, JSON.stringify(value));
      this.#unsaved.delete(name);
      return true;
    } catch {
      this.#unsaved.set(name, value);
      return false;
    }
  };
}

/** The id of whoever is logged in, or "". */
export const { user } = document.body.dataset;
const forTab = new Store("sessionStorage", user ? `user.${user}.` : "arena.");
const forGood = new Store("localStorage", "arena.");

/** For this tab, through a reload. */
export const { read: recall, write: remember } = forTab;
/** For every tab, for good. A school's computers are shared, so a login leaves nothing there. */
export const { read: kept, write: keep } = user ? forTab : forGood;
export const keptBeforeLogin = forGood.read;

/** Also has this browser's other tabs load again, so that none goes on showing their code. */
export function forgetOtherUsers() {
  forGood.write("user", user);
  addEventListener("storage", ({ key }) => {
    if (key === "arena.user" && forGood.read("user") !== user) location.reload();
  });
  // A page that Back brings out of the browser's memory has missed that news.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && forGood.read("user") !== user) location.reload();
  });
  try {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith("user.") && !key.startsWith(`user.${user}.`))
        sessionStorage.removeItem(key);
    }
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}
