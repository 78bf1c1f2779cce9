// Draws Last Stone, on a screen of 1050 x 650. The manual's viewer page lists all the helpers.

import { box, gradient, oval, placed, tween } from "botbattle";
import { caption, defineGame, hoveringRobot, makeGrid } from "botbattle";

const grid = makeGrid(7, 3);

defineGame({
  // What to draw for one state. `data` is what game.py put in its GameState.
  // A bot's @cell, @text and @line are drawn on the `grid`.
  scene: (data) => ({ grid, stones: data.stones }),

  // Runs after each move. The next state waits until it has finished.
  async animate(scene, previous) {
    scene.stones = previous.stones;
    await tween(scene, 500, { stones: scene.data.stones });
  },

  // Runs on every frame.
  draw({ data, stones }) {
    box(0, 0, 1050, 650, 0, gradient(0, 650, "#101c3d", "#1f5670"));
    for (const { index, x, y } of grid.cells().slice(0, Math.ceil(stones))) {
      const size = Math.min(1, stones - index); // Below 1 while the stone is being taken.
      const colour = `hsl(${30 + index * 9} 70% 65%)`;
      placed({ x, y, size, turn: index }, () => oval(0, 0, 35, 28, colour));
    }
    hoveringRobot(1, data);
    hoveringRobot(2, data);
    caption(data.turnDescription);
  },

  // The moves that a person can choose. Give one an `area` to make it a click on the board.
  targets: ({ stones }) =>
    [1, 2, 3].slice(0, stones).map((count) => ({ move: count, button: `Take ${count}` })),
});
