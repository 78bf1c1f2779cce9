// The names that a game.js may use.

const { arena, clock, humanInput, lists } = viewer;

Object.assign(arena, {
  humanPlayer: null,
  playerNames: ["Player 1", "Player 2"],
  coinFlip: () => Math.random() < 0.5,
  animate: clock.animate,
  sendMove: humanInput.send,
});
Object.defineProperty(arena, "reducedMotion", { get: () => viewer.reducedMotion.matches });

Object.assign(window, viewer.drawables, {
  TEST_ARENA: arena,
  requestAnimFrame: clock.nextFrame,
  GLOBAL: {
    eventLog: { logMessage: (type, text) => lists.eventLog.add(text, type) },
    appendDivToHtmlElementById: lists.append,
    appendArrayOfDivsToHtmlElementById(id, texts) {
      for (const text of [texts ?? []].flat()) lists.append(id, text);
    },
  },
});
