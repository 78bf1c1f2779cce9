// The two seats: who can sit in each, who does, and uploading a bot to one.

import { get } from "./api.js";
import { pickedFiles, uploadBot } from "./bot-files.js";
import { acceptDrops } from "./drop-zones.js";
import { recall, remember } from "./memory.js";
import { hideProblem, showProblem } from "./problem.js";

const HUMAN = "human";

export class Lineup {
  #seats = [...document.querySelectorAll(".seat")].map((element) => ({
    element,
    select: element.querySelector("select"),
    status: element.querySelector(".status"),
    building: false,
  }));
  #game = null;
  #uploads = [];
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    for (const [index, { element, select, status }] of this.#seats.entries()) {
      select.addEventListener("change", () => {
        status.textContent = "";
        this.#seat(this.players);
      });
      for (const kind of ["files", "folder"]) {
        const input = element.querySelector(`input.${kind}`);
        element.querySelector(`.pick-${kind}`).addEventListener("click", () => input.click());
        input.addEventListener("change", () => {
          this.#upload(index, pickedFiles(input));
          input.value = ""; // Or picking the same file after an edit would do nothing.
        });
      }
    }
    document.querySelector("#swap").addEventListener("click", () => {
      for (const seat of this.#seats) seat.status.textContent = "";
      this.#seat(this.players.reverse());
    });
    acceptDrops((index, files) => this.#upload(index, files));
  }

  get players() {
    return this.#seats.map((seat) => seat.select.value);
  }

  get building() {
    return this.#seats.some((seat) => seat.building);
  }

  async loadUploads() {
    this.#uploads = await get("bots");
  }

  showGame(game) {
    const isSame = this.#game?.id === game.id;
    this.#game = game;
    if (!isSame) for (const seat of this.#seats) seat.status.textContent = "";
    this.#seat(isSame ? this.players : (recall(`players.${game.id}`) ?? []));
  }

  /** Seats the wanted players, and a default in place of any that is not on offer. */
  #seat(wanted) {
    if (!this.#game) return;
    const builtIn = this.#game.opponents.map((name) => `builtin:${name}`);
    const defaults = [builtIn[1] ?? builtIn[0], builtIn[0]];
    for (const [index, { element, select }] of this.#seats.entries()) {
      select.replaceChildren(...this.#choices(index + 1));
      const offered = [...select.options].filter((o) => !o.disabled).map((o) => o.value);
      const preferred = [wanted[index], defaults[index], offered[0]];
      select.value = preferred.find((player) => offered.includes(player)) ?? "";
      element.classList.toggle("human", select.value === HUMAN);
    }
    remember(`players.${this.#game.id}`, this.players);
    this.#onChange();
  }

  #choices(number) {
    const human = new Option("Human (you)", HUMAN);
    if (!this.#game.humanSeats.includes(number)) {
      human.disabled = true;
      human.text = `Human (player ${3 - number} only in this game)`;
    }
    const builtIn = this.#game.opponents.map((name) => new Option(name, `builtin:${name}`));
    const uploads = this.#uploads.map((bot) => new Option(titleOf(bot), `upload:${bot.id}`));
    return [
      ...group(`Your bots (kept for ${document.body.dataset.keptHours} hours)`, uploads),
      ...group("Built-in bots", builtIn),
      ...group("People", [human]),
    ];
  }

  async #upload(index, files) {
    const seat = this.#seats[index];
    if (seat.building) return;
    hideProblem();
    this.#report(seat, "Building…", true);
    try {
      const bot = await uploadBot(await files);
      await this.loadUploads();
      this.#seat(this.players.with(index, `upload:${bot.id}`));
      this.#report(seat, "Built and ready", false);
    } catch (error) {
      showProblem(`Player ${index + 1}'s upload cannot play yet`, error.message);
      this.#report(seat, "Upload failed", false);
    }
  }

  #report(seat, text, building) {
    seat.building = building;
    seat.status.textContent = text;
    seat.element.classList.toggle("building", building);
    this.#onChange();
  }
}

function group(label, options) {
  const element = Object.assign(document.createElement("optgroup"), { label });
  element.append(...options);
  return options.length ? [element] : [];
}

/** The time tells one version of a bot from the next. */
function titleOf(bot) {
  return `${bot.name} · ${new Date(bot.uploadedAt).toLocaleTimeString()}`;
}
