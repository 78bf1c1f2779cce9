// Draws Pack the Bag, on a screen of 1050 x 650. The manual's viewer page lists all the helpers.

import { box, GOLD, gradient, INK, PANEL, tween, write } from "botbattle";
import { caption, defineGame, ending, hoveringRobots, makeGrid } from "botbattle";

const grid = makeGrid(4, 3);
const cellsOf = (data) => grid.cells().slice(0, data.parcels.length);

defineGame({
  // What to draw for one state. `data` is what game.py put in its GameState.
  // A bot's @cell, @text and @line are drawn on the `grid`.
  scene: (data) => ({ grid, room: data.room }),

  // Runs after each move: the bag fills.
  async animate(scene, previous) {
    scene.room = previous.room;
    await tween(scene, 400, { room: scene.data.room });
  },

  // Runs on every frame.
  draw({ data, room }, { pointed }) {
    box(0, 0, 1050, 650, 0, gradient(0, 650, "#101c3d", "#1f5670"));
    for (const { index, x, y } of cellsOf(data)) {
      const [weight, worth] = data.parcels[index];
      box(x - 60, y - 55, 120, 110, 14, index === pointed?.index ? "#b9743a" : "#8a5226", INK, 4);
      write(worth, x, y - 14, 44, { colour: GOLD });
      write(`${weight} kg`, x, y + 30, 22);
    }
    box(880, 170, 110, 310, 16, PANEL, INK, 4);
    box(885, 175 + 10 * room, 100, 300 - 10 * room, 12, GOLD);
    write(`${data.room} kg free`, 935, 510, 24);
    hoveringRobots(data); // The player's name and score.
    ending(data);
    caption(data.turnDescription);
  },

  // The moves that a person can choose: each is a click in a cell's area.
  targets: ({ data }) => cellsOf(data).map((cell) => ({ ...cell, move: cell.index + 1 })),
});
