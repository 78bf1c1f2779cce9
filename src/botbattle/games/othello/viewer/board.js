// The board, its discs, and the marks that help a person to choose.

import { box, cached, GOLD, gradient, INK, makeGrid, oval, placed } from "botbattle";
import { playerColours, range, shape, write } from "botbattle";

export const COLOURS = { 1: "Black", 2: "White" };
const LETTERS = "abcdefgh";
export const grid = makeGrid(8, 8, [253, 36, 544, 544]);

/** The cells by name, from a1 at the top left. */
export const SQUARES = Object.fromEntries(
  grid.cells().map((cell) => {
    const name = LETTERS[cell.column] + (cell.row + 1);
    return [name, { ...cell, name }];
  }),
);

const FACES = {
  1: { light: "#4b5170", dark: "#0a0b18", edge: "#05060f", shine: "#ffffff60" },
  2: { light: "#ffffff", dark: "#d5d9ea", edge: "#8c93b3", shine: "#ffffff" },
};

/** `lifted`, from 0 to 1, raises it and stands it on its edge. */
export function drawDisc({ owner, x, y, size, alpha, lifted = 0 }) {
  const { light, dark, edge, shine } = FACES[owner];
  const width = Math.max(0.06, Math.sqrt(1 - lifted ** 2));
  placed({ x, y, size, alpha }, () => {
    oval(1, 4, 28 * width, 27, "#00180e50");
    placed({ y: -1 - 14 * lifted, size: 1 + 0.2 * lifted, flip: width }, () => {
      oval(0, 3, 27, 26, edge);
      oval(0, 0, 27, 26, gradient(-26, 26, light, dark), edge, 1.5);
      shape("M-19-9A21 21 0 0 1-2-20", null, shine, 2.5);
    });
  });
}

const drawTable = cached((isOver) => {
  const { left, top, width, height } = grid;
  box(left - 26, top - 18, width + 52, height + 52, 22, "#0b0d3070");
  const wood = gradient(top, top + height, "#8a4d2f", "#55291f");
  box(left - 26, top - 26, width + 52, height + 52, 20, wood, INK, 4);
  box(left - 2, top - 2, width + 4, height + 4, 5, "#0b5a3c", "#e2b45c", 2.5);
  for (const { area, column, row } of grid.cells()) {
    const [x, y, size] = area;
    box(x + 1, y + 1, size - 2, size - 2, 4, (column + row) % 2 ? "#1d9463" : "#23a06c");
  }
  for (const column of [1.5, 5.5]) {
    for (const row of [1.5, 5.5]) {
      const { x, y } = grid.cell(column, row);
      oval(x, y, 5, 5, "#0b5a3c");
    }
  }
  const ink = { colour: "#ffe6b0" };
  for (const n of range(8)) {
    const { x, y } = grid.cell(n, n);
    // The result is written along the top.
    if (!isOver) write(LETTERS[n], x, top - 14, 17, ink);
    write(LETTERS[n], x, top + height + 14, 17, ink);
    for (const edge of [left - 14, left + width + 14]) write(n + 1, edge, y, 17, ink);
  }
});

export function drawBoard(discs, { legalMoves, winner }, { time, asked, pointed }) {
  const colour = asked && playerColours(asked).body;
  drawTable(winner !== undefined);
  for (const name of Object.keys(legalMoves)) {
    const { x, y, area } = SQUARES[name];
    const radius = 13 + Math.sin(time * 4);
    if (name === pointed?.name) {
      box(...area, 8, "#ffffff30", colour);
      drawDisc({ owner: asked, x, y, alpha: 0.7 });
    } else if (asked) oval(x, y, radius, radius, colour, "#fff", 3);
    else oval(x, y, 5, 5, "#06402a80");
  }
  for (const disc of discs) {
    const { x, y, name, isNewest, wasFlipped } = disc;
    drawDisc(disc);
    if (pointed?.flips.includes(name)) drawDisc({ owner: asked, x, y, size: 0.5 });
    else if (wasFlipped) oval(x, y - 1, 4, 4, "#e0a92e");
    if (isNewest) oval(x, y, 30, 30, null, GOLD, 4);
  }
}
