// Tile Merge, played by a robot at a machine in a workshop.

import { caption, defineGame, ending, hoveringRobot, hump, linear, range, tween } from "botbattle";
import { DIRECTIONS, drawPad, drawScore } from "#viewer/panels.js";
import { drawTile, drawTiles, drawTray, grid } from "#viewer/tiles.js";
import { drawWorkshop } from "#viewer/workshop.js";

/** The first tile of each size from here up is cheered. */
const FIRST_MILESTONE = 128;

const largestIn = ({ tiles }) => Math.max(...tiles);

defineGame({
  hint: "Arrow keys, swipe, or type left",
  earlyKeys: true,
  readingMs: 240,

  scene: () => ({ grid, before: null, slid: 1, popped: 1, cheered: 1 }),

  async animate(scene, previous) {
    const largest = largestIn(scene.data);
    const isMilestone = largest >= FIRST_MILESTONE && largest > largestIn(previous.data);
    Object.assign(scene, { before: previous.data.tiles, slid: 0, popped: 0 });
    await tween(scene, 90, { slid: 1 });
    if (isMilestone) scene.cheered = 0;
    await tween(scene, isMilestone ? 380 : 90, { popped: 1, cheered: 1 }, linear);
  },

  draw(scene, view) {
    const { data } = scene;
    const largest = largestIn(data);
    drawWorkshop(view.time);
    hoveringRobot(1, data, {
      effort: scene.cheered < 1 ? hump(scene.cheered) : 0,
      emblem: () => drawTile(largest, { size: 0.2 }),
      note: `${data.movesMade.toLocaleString("en")} ${data.movesMade === 1 ? "MOVE" : "MOVES"}`,
    });
    drawTray();
    drawTiles(scene);
    drawScore(scene, largest);
    drawPad(data, view);
    ending(data, { y: 26, size: 42 });
    caption(data.turnDescription, { y: 626 });
  },

  targets: ({ data }) =>
    DIRECTIONS.map((target) => ({ ...target, disabled: !data.legalMoves.includes(target.move) })),

  describe({ data }) {
    const rows = range(grid.rows).map((row) => {
      const tiles = data.tiles.slice(row * grid.columns, (row + 1) * grid.columns);
      return `Row ${row + 1}: ${tiles.map((tile) => tile || "empty").join(", ")}.`;
    });
    const moves = data.legalMoves.length ? [`Possible: ${data.legalMoves.join(", ")}.`] : [];
    return [data.turnDescription, `Score ${data.scores[0]}.`, ...rows, ...moves].join(" ");
  },
});
