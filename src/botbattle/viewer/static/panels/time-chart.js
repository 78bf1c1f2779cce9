// Each bot's time per turn, in a lane for each seat, so that colour is not needed.

import { part } from "#player/page.js";
import { element, svgElement } from "#player/shared/dom.js";

const chart = part("chart");
const cursor = chart.querySelector(".bb-cursor");
/** The attempts in each column. */
let columns = [];

/** Of two seats, the second hangs from the line on which the first stands. */
function bar(column, player, seatCount, height) {
  const [base, reach] =
    seatCount === 2 ? [1, player === 1 ? -height : height] : [player, -height * 0.85];
  return `M${column + 0.05} ${base}v${reach}h.9V${base}z`;
}

const lane = (d, index) => svgElement("path", { d, "data-seat": index + 1 });

/** A turn has one column, and another for each time that a seat was asked again. */
function inColumns(attempts) {
  const found = [];
  for (const attempt of attempts) {
    const isApart = ({ number, turn }) =>
      number !== attempt.number || turn.player === attempt.turn.player;
    if (found.at(-1)?.some(isApart) ?? true) found.push([]);
    found.at(-1).push(attempt);
  }
  return found;
}

function draw(attempts, { people, seatCount }) {
  const isTimed = ({ ms, player }) => Number.isFinite(ms) && !people.includes(player);
  const timed = attempts.map(({ turn }) => turn).filter(isTimed);
  // A first turn includes starting the program, and would flatten the rest.
  const later = timed.filter((turn) => !turn.startupMs);
  const top = (later.length ? later : timed).reduce((most, { ms }) => Math.max(most, ms), 0.1);
  const lanes = Array(seatCount).fill("");
  columns = inColumns(attempts);
  columns.forEach((held, column) => {
    for (const { player, ms } of held.map(({ turn }) => turn).filter(isTimed)) {
      lanes[player - 1] += bar(column, player, seatCount, Math.max(0.03, Math.min(1, ms / top)));
    }
  });
  chart.setAttribute("viewBox", `0 0 ${Math.max(1, columns.length)} ${seatCount}`);
  chart.style.setProperty("--lanes", seatCount);
  chart.querySelector("g").replaceChildren(...lanes.map(lane));
  const numbers = lanes.map((_, index) => element("span", { "data-seat": index + 1 }, index + 1));
  part("chart-seats").replaceChildren(...(seatCount > 2 ? numbers : []));
  part("chart-scale").textContent = `0 to ${top.toFixed(1)} ms`;
}

export const timeChart = {
  /** Called with the attempt that was clicked. */
  onPick: null,

  show(attempts, timeline, current) {
    const isDrawn = attempts.length > 0 && attempts.at(-1) === columns.at(-1)?.at(-1);
    if (!isDrawn) draw(attempts, timeline);
    const x = columns.findIndex((held) => held.includes(current)) + 0.5;
    cursor.setAttribute("d", current ? `M${x} 0v${timeline.seatCount}` : "");
  },
};

chart.addEventListener("click", ({ clientX, clientY }) => {
  const { left, top, width, height } = chart.getBoundingClientRect();
  const held = columns[Math.floor(((clientX - left) / width) * columns.length)];
  const seat = Math.ceil(((clientY - top) / height) * chart.querySelector("g").children.length);
  if (held) timeChart.onPick(held.find(({ turn }) => turn.player === seat) ?? held[0]);
});
