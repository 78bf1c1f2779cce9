// A chart for each name that bots plot, with a line for each seat.

import { Map } from "#player/builtins.js";
import { part } from "#player/page.js";
import { element, svgElement } from "#player/shared/dom.js";

/** Names, for one seat in one match. */
export const MOST_PLOTS = 8;
/** A chart's own units. A longer match has several turns in each step across. */
const [ACROSS, DOWN] = [500, 100];

const asText = (value) =>
  value.toLocaleString("en", {
    maximumSignificantDigits: Math.abs(value) < 1000 ? 4 : 6,
    notation: value && Math.abs(Math.log10(Math.abs(value))) > 8 ? "scientific" : "standard",
  });

/** Of the points in one step across, the lowest and the highest are all that can be seen. */
function outline(points, xOf, yOf) {
  const steps = new Map();
  for (const { attempt, value } of points) {
    const [x, y] = [Math.round(xOf(attempt.number)), Math.round(yOf(value))];
    const [top, bottom] = steps.get(x) ?? [y, y];
    steps.set(x, [Math.min(top, y), Math.max(bottom, y)]);
  }
  return `M${[...steps].map(([x, [top, bottom]]) => `${x} ${top}V${bottom}`).join("L")}`;
}

class Chart {
  /** By seat, its points in the order of their turns: each an `attempt` and a `value`. */
  #points = new Map();
  #shown = [];
  #drawn = null;
  #turns = 1;
  #values = element("span.bb-values");
  #scale = element("small");
  #lines = svgElement("g");
  #cursor = svgElement("path", { class: "bb-cursor" });

  constructor(name, onPick) {
    const picture = svgElement(
      "svg",
      {
        viewBox: `0 0 ${ACROSS} ${DOWN}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `${name}, turn by turn`,
      },
      svgElement("title", {}, "Click to go to a turn."),
      this.#lines,
      this.#cursor,
    );
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      onPick(this.#nearest(((clientX - left) / width) * this.#turns + 0.5));
    });
    const caption = element("figcaption", {}, element("b", {}, name), this.#values, this.#scale);
    this.figure = element("figure", {}, caption, picture);
  }

  has = (seat) => this.#points.has(seat);

  /** The last value in a turn stands. */
  add(attempt, value) {
    const seat = attempt.turn.player;
    if (!this.has(seat)) this.#points.set(seat, []);
    const points = this.#points.get(seat);
    if (points.at(-1)?.attempt.number === attempt.number) points.pop();
    points.push({ attempt, value });
    this.#drawn = null;
  }

  show(seats, number, turns) {
    this.#shown = [...this.#points].filter(([seat]) => seats.includes(seat));
    this.#shown.sort(([one], [other]) => one - other);
    this.figure.hidden = this.#shown.length === 0;
    if (this.figure.hidden) return;
    this.#turns = turns;
    if (this.#drawn !== `${seats} ${turns}`) this.#draw();
    this.#drawn = `${seats} ${turns}`;
    this.#cursor.setAttribute("d", number > 0 ? `M${this.#xOf(number)} 0V${DOWN}` : "");
    const latest = ([seat, points]) => {
      const point = points.findLast(({ attempt }) => attempt.number <= number);
      const settings = { "data-seat": seat, title: `Player ${seat}` };
      return element("span", settings, point ? asText(point.value) : "–");
    };
    this.#values.replaceChildren(...this.#shown.map(latest));
  }

  #xOf = (number) => ((Math.min(number, this.#turns) - 0.5) / this.#turns) * ACROSS;

  #draw() {
    const values = this.#shown.flatMap(([, points]) => points.map(({ value }) => value));
    const least = values.reduce((one, other) => Math.min(one, other));
    const most = values.reduce((one, other) => Math.max(one, other));
    // Halved, since the gap between two numbers can be too large for one.
    const share = (value) =>
      most > least ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
    const yOf = (value) => DOWN * (0.92 - 0.84 * share(value));
    const line = ([seat, points]) =>
      svgElement("path", {
        "data-seat": seat,
        d: outline(points, this.#xOf, yOf),
        "stroke-width": points.length > 1 ? 2 : 7, // One point is a dot.
      });
    this.#lines.replaceChildren(...this.#shown.map(line));
    this.#scale.textContent = `${asText(least)} to ${asText(most)}`;
  }

  #nearest(number) {
    const gap = (attempt) => Math.abs(attempt.number - number);
    return this.#shown
      .flatMap(([, points]) => points.map(({ attempt }) => attempt))
      .reduce((best, attempt) => (gap(attempt) < gap(best) ? attempt : best));
  }
}

/** One match's. */
export class Plots {
  /** Whether a seat has plotted more names than it may. */
  isFull = false;
  #charts = new Map();
  #onPick;

  /** `onPick` is called with the attempt that was clicked. */
  constructor(onPick) {
    this.#onPick = onPick;
    part("plots").replaceChildren();
  }

  add(attempt, { name, value }) {
    const seat = attempt.turn.player;
    if (!this.#charts.get(name)?.has(seat)) {
      if ([...this.#charts.values()].filter((chart) => chart.has(seat)).length === MOST_PLOTS) {
        this.isFull = true;
        return;
      }
    }
    if (!this.#charts.has(name)) {
      this.#charts.set(name, new Chart(name, this.#onPick));
      part("plots").append(this.#charts.get(name).figure);
    }
    this.#charts.get(name).add(attempt, value);
  }

  /** The lines of these seats over so many turns, with a cursor at one. */
  show(seats, number, turns) {
    for (const chart of this.#charts.values()) chart.show(seats, number, turns);
  }
}
