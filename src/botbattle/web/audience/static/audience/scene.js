// The revealed results, read off the projector's own page, so that they can hold nothing more.

import { byId } from "#player/shared/dom.js";

const MOST_TABLES = 24;
const names = JSON.parse(byId("finalists").textContent);
const escaped = (name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const longestFirst = [...names].sort((a, b) => b.length - a.length);
const NAME = new RegExp(`(${longestFirst.map(escaped).join("|")})`);

const textIn = (holder, selector) => holder?.querySelector(selector)?.textContent ?? "";
/** The server stores no name, so each goes as its index. */
const indexed = (text) => text.split(NAME).map((part, at) => (at % 2 ? names.indexOf(part) : part));

const row = (line) => ({
  mark: textIn(line, ".rank"),
  name: indexed((line.querySelector(".name") ?? line).textContent),
  figure: textIn(line, ".points"),
  won: line.matches(".won"),
});

const table = (card) => ({
  rows: [...card.querySelectorAll(".side")].map(row),
  isNewest: card.dataset.state === "newest",
});

/** Null on the other views, which show every result at once. */
export function sceneOnScreen() {
  const stage = document.querySelector(".presenting .stage");
  if (!stage) return null;
  const newest = stage.querySelector('.pairing[data-state="newest"]');
  const round = (newest ?? stage.querySelector(".pairing"))?.closest("section");
  const cards = [...(round?.querySelectorAll(".pairing") ?? [])];
  const first = MOST_TABLES * Math.floor(Math.max(0, cards.indexOf(newest)) / MOST_TABLES);
  const leaders = stage.querySelector(".leaders")?.closest("section");
  return {
    caption: indexed(textIn(byId("view"), ".headline")),
    roundName: textIn(round, "h2"),
    tables: cards.slice(first, first + MOST_TABLES).map(table),
    leadersTitle: textIn(leaders, "h2"),
    leaders: [...(leaders?.querySelectorAll("li") ?? [])].map(row),
  };
}
