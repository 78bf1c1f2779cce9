// Draws Treasure Hunt, on a screen of 1050 x 650. The manual's viewer page lists all the helpers.

import { box, GOLD, gradient, INK, mix, playerBadge, seats, tween, write } from "botbattle";
import { caption, defineGame, ending, hoveringRobots, makeGrid } from "botbattle";

const grid = makeGrid(2, 2);

defineGame({
  // What to draw for one state. `data` is what game.py put in its GameState.
  // A bot's @cell, @text and @line are drawn on the `grid`.
  scene: (data) => ({ grid, coins: data.coins, arrived: 1 }),

  // Runs after each turn: the players go to the chests that they picked.
  async animate(scene, previous) {
    Object.assign(scene, { coins: previous.coins, arrived: 0 });
    await tween(scene, 400, { arrived: 1 });
    await tween(scene, 600, {}); // A pause, before the chests are filled again.
  },

  // Runs on every frame.
  draw({ data, coins, arrived }, { pointed }) {
    box(0, 0, 1050, 650, 0, gradient(0, 650, "#101c3d", "#1f5670"));
    for (const { index, x, y } of grid.cells()) {
      box(x - 100, y - 80, 200, 130, 24, index === pointed?.index ? "#b9743a" : "#8a5226", INK, 5);
      write(`Chest ${index + 1}`, x, y - 52, 22);
      write(coins[index], x, y + 5, 64, { colour: GOLD });
    }
    for (const { player, move } of seats(data).filter((seat) => seat.move)) {
      const { x, y } = grid.cells()[move - 1];
      playerBadge(player, mix(525, x - 117 + 26 * player, arrived), mix(325, y + 70, arrived), 16);
    }
    hoveringRobots(data); // Everyone's name and score.
    ending(data);
    caption(data.turnDescription);
  },

  // The moves that a person can choose: each is a click in a cell's area.
  targets: () => grid.cells().map((cell) => ({ ...cell, move: cell.index + 1 })),
});
