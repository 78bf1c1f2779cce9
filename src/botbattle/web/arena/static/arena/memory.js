// What the browser keeps for us. Where storage is forbidden or full, it lasts until the page closes.

class Store {
  #kind;
  #unsaved = new Map();

  constructor(kind) {
    this.#kind = kind;
  }

  read = (name) => {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(window[this.#kind].getItem(`arena.${name}`));
    } catch {
      return null;
    }
  };

  /** Returns whether it will outlive the page. */
  write = (name, value) => {
    try {
      window[this.#kind].setItem(`arena.${name}`, JSON.stringify(value));
      this.#unsaved.delete(name);
      return true;
    } catch {
      this.#unsaved.set(name, value);
      return false;
    }
  };
}

/** For this tab, through a reload. */
export const { read: recall, write: remember } = new Store("sessionStorage");
/** For every tab, for good. */
export const { read: kept, write: keep } = new Store("localStorage");
