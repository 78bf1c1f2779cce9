// A turn's log, parted into drawings, such as `@cell 3 4 red`, and ordinary lines.

import { Map } from "#player/builtins.js";

/** For one seat in one turn. Later ones stay ordinary lines. */
export const MOST_DRAWINGS = 1000;
const LONGEST_LINE = 500;
const LONGEST_TEXT = 40;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const COLOUR = /^(#[\da-f]+|[a-z]+)$/i;
const { style } = document.createElement("i");
const known = new WeakMap();

const isNumber = (word) => NUMBER.test(word) && Number.isFinite(Number(word));

function isColour(word) {
  style.color = "";
  if (COLOUR.test(word)) style.color = word;
  return style.color !== "";
}

function shortened(words) {
  const letters = [...words.join(" ")];
  const isLong = letters.length > LONGEST_TEXT;
  return isLong ? `${letters.slice(0, LONGEST_TEXT - 1).join("")}…` : letters.join("");
}

/** Reads `count` cells, each as X and Y, and then whatever `readRest` makes of the other words. */
const placed = (count, readRest) => (words) => {
  const numbers = words.slice(0, 2 * count);
  const rest = numbers.length === 2 * count && readRest(words.slice(2 * count));
  if (!rest || !numbers.every(isNumber)) return null;
  const cellAt = (_, index) => numbers.slice(2 * index, 2 * index + 2).map(Number);
  return { cells: Array.from({ length: count }, cellAt), ...rest };
};

const coloured = ([colour, ...more]) =>
  more.length === 0 && (!colour || isColour(colour)) && { colour };

function plotted(words) {
  if (words.length < 2 || !isNumber(words.at(-1))) return null;
  return { name: shortened(words.slice(0, -1)), value: Number(words.at(-1)) };
}

const READERS = new Map([
  ["@cell", placed(1, coloured)],
  ["@line", placed(2, coloured)],
  ["@text", placed(1, (words) => words.length > 0 && { text: shortened(words) })],
  ["@plot", plotted],
]);

function drawingIn(line) {
  if (line.length > LONGEST_LINE || !line.includes("@")) return null;
  const [word, ...words] = line.trim().split(/\s+/);
  const parts = READERS.get(word)?.(words);
  return parts && { kind: word.slice(1), line, ...parts };
}

function read(turn) {
  const log = { lines: [], drawings: [], isFull: false };
  for (const line of [turn.stderr ?? []].flat().map(String)) {
    const drawing = drawingIn(line);
    log.isFull ||= Boolean(drawing) && log.drawings.length === MOST_DRAWINGS;
    if (drawing && !log.isFull) log.drawings.push(drawing);
    else log.lines.push(line);
  }
  return log;
}

/** Its ordinary `lines`, its `drawings`, and whether it `isFull`, so that some were left as lines. */
export function logOf(turn) {
  if (!turn?.stderr) return read({});
  if (!known.has(turn)) known.set(turn, read(turn));
  return known.get(turn);
}
