// Othello, played by two robots over a canal in Venice.

import { box, caption, defineGame, ending, hoveringRobots, INK, placed } from "botbattle";
import { hump, linear, mix, robotPlace, shape, smooth, tween, write } from "botbattle";
import { COLOURS, drawBoard, drawDisc, grid, SQUARES } from "#viewer/board.js";
import { drawCanal } from "#viewer/canal.js";

/** How long after its neighbour a disc begins to turn, as a share of one turn. */
const RIPPLE = 0.35;

const ownedBy = (discs, player) => discs.filter(({ owner }) => owner === player);
const stepsBetween = (one, other) =>
  Math.max(Math.abs(one.column - other.column), Math.abs(one.row - other.row));

function discsOn(board) {
  const owners = board.replaceAll("/", "");
  return Object.values(SQUARES)
    .map((square) => ({ ...square, owner: Number(owners[square.index]) }))
    .filter(({ owner }) => owner);
}

/** The new disc is lobbed from its robot's hand. */
function inFlight(disc, thrown) {
  const { x, y, facing } = robotPlace(disc.owner);
  return {
    x: mix(x + facing * 60, disc.x, thrown),
    y: mix(y - 15, disc.y, thrown) - 50 * hump(thrown),
    size: mix(0.5, 1, thrown) + 0.5 * hump(thrown),
  };
}

/** The discs as they look part of the way through the last move, with the new one on top. */
function discsNow({ discs, data: { lastMove }, thrown, wave }) {
  if (!lastMove) return discs;
  const newest = discs.find(({ name }) => name === lastMove.square);
  const older = discs
    .filter((disc) => disc !== newest)
    .map((disc) => {
      if (!lastMove.flipped.includes(disc.name)) return disc;
      const turned = wave - RIPPLE * (stepsBetween(disc, newest) - 1);
      const owner = turned < 0.5 ? 3 - disc.owner : disc.owner;
      return { ...disc, owner, lifted: hump(turned), wasFlipped: turned >= 1 };
    });
  return [...older, { ...newest, ...inFlight(newest, thrown), isNewest: thrown === 1 }];
}

/** A large disc that bears the player's count. */
function drawCount(player, count) {
  placed({ x: robotPlace(player).x, y: 588 }, () => {
    drawDisc({ owner: player, size: 1.35 });
    write(count, 0, 0, 36, { colour: player === 1 ? "#fff" : INK });
  });
}

function drawPass(player) {
  const { x, y, facing } = robotPlace(player);
  placed({ x, y: y - 150 }, () => {
    box(-62, -24, 124, 48, 18, "#fff", INK);
    placed({ flip: facing }, () => shape("M4 22 12 42 26 22", "#fff", INK));
    write("I pass", 0, 1, 26, { colour: INK });
  });
}

defineGame({
  hint: "Click, or type d3",

  scene: ({ board }) => ({ grid, discs: discsOn(board), thrown: 1, wave: Infinity }),

  async animate(scene) {
    const { data } = scene;
    const { player, square, flipped } = data.lastMove;
    const reach = Math.max(...flipped.map((name) => stepsBetween(SQUARES[name], SQUARES[square])));
    const wave = 1 + RIPPLE * (reach - 1);
    scene.data = { ...data, nextPlayer: player, legalMoves: {} };
    Object.assign(scene, { thrown: 0, wave: 0 });
    await tween(scene, 300, { thrown: 1 }, linear);
    await tween(scene, 300 * wave, { wave }, linear);
  },

  draw(scene, view) {
    const { data, thrown, wave } = scene;
    const { pointed } = view;
    const discs = discsNow(scene);
    drawCanal(view.time);
    hoveringRobots(data, (player) => ({
      effort: player === data.nextPlayer ? smooth(1 - thrown) : 0,
      emblem: (owner) => drawDisc({ owner, size: 0.45 }),
      note: COLOURS[player].toUpperCase(),
    }));
    for (const player of [1, 2]) drawCount(player, ownedBy(discs, player).length);
    const movesAgain = wave === Infinity && data.lastMove?.player === data.nextPlayer;
    if (movesAgain) drawPass(3 - data.nextPlayer);
    drawBoard(discs, data, view);
    ending(data, { y: 22, size: 36 });
    const words = pointed ? `${pointed.name} flips ${pointed.flips.length}` : data.turnDescription;
    caption(words, { y: 628, room: 640, highlighted: pointed });
  },

  targets: ({ data }) =>
    Object.entries(data.legalMoves).map(([move, flips]) => ({ ...SQUARES[move], move, flips })),

  describe({ discs, data }) {
    const sides = [1, 2].map((player) => {
      const names = ownedBy(discs, player).map(({ name }) => name);
      return `${COLOURS[player]} has ${names.length}: ${names.join(" ")}.`;
    });
    const moves = Object.keys(data.legalMoves).join(" ");
    const choice = moves ? [`${COLOURS[data.nextPlayer]} can play ${moves}.`] : [];
    return [data.turnDescription, ...choice, ...sides].join(" ");
  },
});
