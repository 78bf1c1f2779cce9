// Bots' cells, lines and words, laid over the canvas so that no game has to paint them.

import { Map } from "#player/builtins.js";
import { game } from "#player/game/calls.js";
import { WIDTH } from "#player/game/stage.js";
import { part } from "#player/page.js";
import { svgElement } from "#player/shared/dom.js";

/** From the bottom up, so that words can be read. */
const LAYERS = ["cell", "line", "text"];
const LETTER_WIDTH = 0.62;

const between = (least, value, most) => Math.max(least, Math.min(value, most));

export const hasCells = () => game.call("cellArea", 0, 0) !== undefined;

function placeOf([column, row]) {
  const area = game.call("cellArea", column, row);
  if (!Array.isArray(area) || area.length !== 4 || !area.every(Number.isFinite)) return null;
  const [left, top, width, height] = area;
  const size = Math.min(width, height);
  return { left, top, width, height, size, x: left + width / 2, y: top + height / 2 };
}

function cell([{ left, top, width, height, size }]) {
  const gap = size * 0.07;
  const area = { x: left + gap, y: top + gap, width: width - 2 * gap, height: height - 2 * gap };
  return svgElement("rect", { ...area, rx: size / 8, "stroke-width": between(1.5, size / 16, 5) });
}

/** With an arrowhead, and a dark edge that shows on any board. */
function line([from, to]) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [reach, width] = [between(7, to.size / 4, 20), between(2.5, to.size / 12, 7)];
  const barb = (turn) =>
    `${to.x - reach * Math.cos(angle + turn)} ${to.y - reach * Math.sin(angle + turn)}`;
  const d = `M${from.x} ${from.y}L${to.x} ${to.y}M${barb(0.5)}L${to.x} ${to.y}L${barb(-0.5)}`;
  const stroke = (extra) => svgElement("path", { d, "stroke-width": width + extra });
  return svgElement("g", {}, stroke(3), stroke(0));
}

/** Several in one cell go one below another. */
function text([{ x, y, size }], drawing, counts) {
  const [place, fontSize] = [`${x} ${y}`, between(15, size * 0.45, 30)];
  const above = counts.get(place) ?? 0;
  counts.set(place, above + 1);
  const half = (drawing.text.length * fontSize * LETTER_WIDTH) / 2;
  const at = { x: between(half, x, WIDTH - half), y: y + above * fontSize };
  return svgElement("text", { ...at, "font-size": fontSize }, drawing.text);
}

const SHAPES = { cell, line, text };

/** Each drawing has its `seat`. Returns those that have no place on this board. */
export function showOverlay(drawings) {
  const [shapes, unplaced, textCounts] = [[], [], new Map()];
  for (const kind of LAYERS) {
    for (const drawing of drawings.filter((each) => each.kind === kind)) {
      const places = drawing.cells.map(placeOf);
      if (places.includes(null)) {
        unplaced.push(drawing);
        continue;
      }
      const shape = SHAPES[kind](places, drawing, textCounts);
      shape.dataset.seat = drawing.seat;
      if (drawing.colour) shape.style.setProperty("--bb-paint", drawing.colour);
      shapes.push(shape);
    }
  }
  part("overlay").replaceChildren(...shapes);
  return unplaced;
}
