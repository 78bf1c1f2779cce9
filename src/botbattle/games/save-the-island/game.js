// Save the Island: two robots fence along a row of cells, above the sea.

import { caption, defineGame, ending } from "botbattle";
import { cellArea, cellX, onIsland } from "#viewer/layout.js";
import { acceptOriginalStates } from "#viewer/original-states.js";
import { drawDistance, drawHand, drawName } from "#viewer/panels.js";
import { AT_REST, drawRobot } from "#viewer/robots.js";
import { drawScenery } from "#viewer/scenery.js";
import { drawAttackButtons, drawCellTargets, findTargets } from "#viewer/targets.js";
import { animateTurn } from "#viewer/turns.js";

const tilesOf = (data) => [data.player1Tiles, data.player2Tiles];

const game = defineGame({
  hint: "Click a tile or a cell, or type move;3",
  targets: findTargets,
  cellArea: (_, x, y) => cellArea(x, y),

  scene: (data) => ({
    robots: data.positions.map((cell) => ({
      ...AT_REST,
      x: cellX(cell),
      swimming: !onIsland(cell),
    })),
    hands: tilesOf(data).map((tiles) => tiles.map((value) => ({ value, raised: 0, flip: 1 }))),
    description: data.turnDescription,
    effects: new Set(),
    shake: 0,
  }),

  async animate(scene, previous) {
    const { data } = scene;
    if (data.lastTurn) await animateTurn(Object.assign(scene, previous), data);
  },

  draw(scene, view) {
    const { data } = scene;
    const { time, pointed } = view;
    drawScenery(scene.shake, time);
    drawCellTargets(scene, view);
    for (const seat of data.nextPlayer === 1 ? [1, 0] : [0, 1]) drawRobot(scene, seat, time);
    drawAttackButtons(view);
    for (const { draw, t } of scene.effects) draw(t);
    ending(data, { y: 160, size: 58, turn: -0.03, bottom: 560 });
    for (const seat of [0, 1]) {
      drawName(scene, seat);
      drawHand(scene, seat, view);
    }
    drawDistance(data.positions);
    caption(pointed?.label ?? scene.description, { y: 47, room: 422, highlighted: pointed });
  },

  describe({ data }) {
    const seats = tilesOf(data).map((tiles, seat) => {
      const cell = data.positions[seat];
      const place = onIsland(cell) ? `on cell ${cell}` : "in the sea";
      const held = data.faceDown === seat + 1 ? "face down" : tiles.join(" ");
      return `Player ${seat + 1} is ${place}, with tiles ${held}.`;
    });
    return [...seats, data.turnDescription].join(" ");
  },
});

acceptOriginalStates(game);
