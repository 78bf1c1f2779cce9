// Builds GAME from a few functions of a scene: one state's `data`, and what the game adds to it.

import { arena, stage } from "#player/game/stage.js";
import { placed } from "#player/kit/drawing.js";
import { EarlyKeys } from "#player/kit/early-keys.js";
import { idleTime } from "#player/kit/motion.js";
import {
  choose,
  listenForTargets,
  pointedTarget,
  showMoveControls,
  targetOf,
  typedMove,
} from "#player/kit/targets.js";
import { humanInput } from "#player/panels/human-input.js";

/** A still scene is painted this often all the same, in case a picture in it has loaded. */
const STILL_REPAINT_MS = 500;

/** The ring of cells around the board counts, since labels go there. */
function areaInGrid({ grid }, x, y) {
  if (!grid) return undefined; // As for a game with no cellArea: it has no cells at all.
  const isNear = x >= -1 && x <= grid.columns && y >= -1 && y <= grid.rows;
  return isNear ? grid.cell?.(x, y).area : null;
}

export function defineGame(definition) {
  let scene = null;
  let lastPainted = [];
  let takesSwipes = false;

  function show(data) {
    scene = { data, ...definition.scene?.(data) };
    const description = definition.describe?.(scene) ?? data.turnDescription;
    arena.canvas.setAttribute("aria-label", description ?? "The game board");
    return scene;
  }

  const targetsOf = (player) => (scene && player && definition.targets?.(scene, player)) || [];
  const currentTargets = () => targetsOf(arena.humanPlayer);
  const early = definition.earlyKeys ? new EarlyKeys(targetsOf) : null;

  function perform(gesture) {
    if (early) return early.perform(gesture);
    const target = !gesture.isHeld && targetOf(gesture, currentTargets());
    choose(target);
    return Boolean(target);
  }

  function offerMoves() {
    const [player, targets] = [arena.humanPlayer, currentTargets()];
    const { hint } = definition;
    takesSwipes ||= targets.some((target) => target.swipe);
    showMoveControls(targets, typeof hint === "function" ? hint(player) : hint, (target) => {
      if (!choose(target)) early?.perform({ button: target.button });
    });
    early?.answer(player);
  }

  /** Under reduced motion nothing moves by itself, so most frames would repeat the last. */
  function isUnchanged({ asked, pointed }) {
    const period = Math.floor(performance.now() / STILL_REPAINT_MS);
    const before = lastPainted;
    lastPainted = [scene, asked, String(pointed?.area), arena.canvas.width, period];
    return arena.reducedMotion && lastPainted.every((part, index) => part === before[index]);
  }

  listenForTargets(currentTargets, perform);
  if (early) humanInput.takeKey = (key) => perform({ key });
  window.GAME = {
    readingMs: definition.readingMs,

    get scene() {
      return scene;
    },

    async resetGameboard() {
      scene = null;
      early?.reset();
    },

    async processGameData(messageType, data) {
      const previous = scene;
      const animated = show(data);
      if (!previous || !/^mid/i.test(messageType) || early?.isBehind) return;
      try {
        await definition.animate?.(animated, previous);
      } finally {
        // Made afresh, so that playing ends on the picture that seeking shows.
        show(data);
      }
    },

    showState({ gameData }) {
      if (gameData !== undefined && gameData !== null) show(gameData);
    },

    drawBoard() {
      if (!scene) return;
      const targets = currentTargets();
      const pointed = pointedTarget(targets);
      const view = { time: idleTime(), asked: arena.humanPlayer, targets, pointed };
      arena.canvas.style.cursor = pointed ? "pointer" : "";
      arena.canvas.style.touchAction = takesSwipes && humanInput.isFollowing ? "pinch-zoom" : "";
      if (isUnchanged(view)) return;
      stage.clear();
      placed({ size: arena.scale }, () => definition.draw(scene, view));
    },

    cellArea: (x, y) => scene && (definition.cellArea ?? areaInGrid)(scene, x, y),
    setHumanInputElements: offerMoves,
    getMoveFromHumanInputElements: typedMove,
  };
  return window.GAME;
}
