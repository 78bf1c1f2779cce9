// The row of a series' games that can be opened.

import { element } from "../../viewer/shared/dom.js";
import { FORFEITS } from "../match/match-notes.js";
import { placeText, scoreText } from "./series-wording.js";

/** The lists that a series has, and their titles. */
const BY_RESULT = { lost: "a lost game", drawn: "a drawn game", won: "a won game" };
const BY_SCORE = { worst: "its worst games", best: "its best games" };
const BY_SEED = {
  lost: "seeds where it did worse",
  drawn: "seeds where they were level",
  won: "seeds where it did better",
};

const row = document.querySelector("#series .watch");
const select = row.querySelector("select");
const list = row.querySelector(".games");

export class SeriesGames {
  #series = null;
  #onOpen;

  constructor(onOpen) {
    this.#onOpen = onOpen;
    select.addEventListener("change", () => this.show(this.#series));
  }

  show(series) {
    if (series.id !== this.#series?.id) {
      const lists = Object.entries(listsOf(series));
      select.replaceChildren(...lists.map(([name, title]) => new Option(title, name)));
      list.replaceChildren();
    }
    this.#series = series;
    const options = [...select.options];
    for (const option of options) option.disabled = !series[option.value].length;
    const usable = options.find((option) => !option.disabled);
    row.hidden = !usable;
    if (usable && series.finished && select.selectedOptions[0].disabled) usable.selected = true;
    this.#showList(select.value);
  }

  /** What is there already stays in place, and so keeps the focus and can be clicked. */
  #showList(name) {
    const games = this.#series[name];
    const ids = games.map((game) => `${name}-${game.number}`);
    for (const item of [...list.children]) if (!ids.includes(item.dataset.id)) item.remove();
    for (const [index, game] of games.entries()) {
      const there = list.children[index];
      if (there?.dataset.id === ids[index]) continue;
      const item = element("span", { "data-id": ids[index] }, this.#buttonsFor(game, name));
      list.insertBefore(item, there ?? null);
    }
  }

  #buttonsFor(game, name) {
    const { baseline, players } = this.#series;
    const own = this.#button(game, labelOf(game), `${name} game`);
    if (!game.baseline) return [own];
    const label = players.length === 1 ? labelOf(game.baseline) : placeText(game.baseline.rank);
    return [own, this.#button(game.baseline, `vs ${label}`, `${baseline} on the same seed:`)];
  }

  #button(game, label, what) {
    const [series, title] = [this.#series, `Watch ${what} ${label}`];
    const click = () => this.#onOpen(series, game);
    return element("button", { type: "button", title, ariaLabel: title, click }, label);
  }
}

function listsOf({ players, baseline }) {
  if (players.length > 1) return BY_RESULT;
  return baseline ? { ...BY_SEED, ...BY_SCORE } : BY_SCORE;
}

function labelOf({ number, players, rank, score, forfeit, reason }) {
  const notes = [
    players.length > 2 && placeText(rank),
    forfeit ? FORFEITS[forfeit] : FORFEITS[reason] && `opponent: ${FORFEITS[reason]}`,
  ].filter(Boolean);
  const name = players.length === 1 ? scoreText(score) : String(number);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}
