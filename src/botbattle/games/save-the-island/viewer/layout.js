// Where things are. A seat is 0 for player 1, and 1 for player 2.

import { clamp, mix, WIDTH } from "botbattle";

export const CELLS = 15;
export const CELL_WIDTH = 57;
export const GROUND = 412;
export const WATERLINE = 508;
export const HAND_TOP = 566;

export const onIsland = (cell) => cell >= 0 && cell < CELLS;
export const cellX = (cell) => WIDTH / 2 + (clamp(cell, -1.3, 15.3) - 7) * CELL_WIDTH;
export const facing = (seat) => (seat ? -1 : 1);
/** Places 0 to 4 hold tiles, and 5 the Shuffle button. */
export const tileLeft = (seat, place) => (seat ? 658 : 30) + place * 58;

/** For a bot's drawings. Row 0 is where robots stand, 1 is the cliff, and -1 to -4 are the sky. */
export function cellArea(cell, row) {
  if (row < -4 || row > 1) return null;
  const top = GROUND - 38 + row * (row > 0 ? 90 : CELL_WIDTH); // Clear of the cells' numbers.
  return [cellX(cell) - CELL_WIDTH / 2, top, CELL_WIDTH, CELL_WIDTH];
}

/** A paving stone, narrower at the back. */
export function slab(cell, drop = 0) {
  const front = cellX(cell);
  const back = mix(front, WIDTH / 2, 0.035);
  return `M${back - 23} ${394 + drop}h46L${front + 24} ${426 + drop}h-48Z`;
}
