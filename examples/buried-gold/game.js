// Draws whatever it is given: the server has already left out what this viewer may not know.
(() => {
  const CELL = 80;
  const SIDE = 5 * CELL;
  const TOP = 160;
  const LEFTS = [75, 575];
  const COLOURS = ["#a5e6ff", "#ffb4a2"];
  const GOLD = [3, 2, 1];

  let players = [];
  /** The square that the last turn dug, and on which island. */
  let latest = null;
  /** While a person is to move: the island to click on, and the squares picked so far. */
  let asking = null;
  let hovered = null;

  const squareAt = (column, row) => "abcde"[column] + (row + 1);
  const centreOf = (island, square) => [
    LEFTS[island] + ("abcde".indexOf(square[0]) + 0.5) * CELL,
    TOP + (Number(square[1]) - 0.5) * CELL,
  ];

  function box(context, colour, x, y, width, height, radius) {
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  }

  function label(context, text, x, y, size, colour, align = "center", maxWidth = 900) {
    context.font = `600 ${size}px system-ui, sans-serif`;
    context.textAlign = align;
    context.textBaseline = "middle";
    context.fillStyle = colour;
    context.fillText(text, x, y, maxWidth);
  }

  function outline(context, [x, y], colour) {
    context.strokeStyle = colour;
    context.lineWidth = 4;
    context.beginPath();
    context.roundRect(x - 37, y - 37, 74, 74, 10);
    context.stroke();
  }

  function drawChest(context, [x, y], gold, isDugUp) {
    context.globalAlpha = isDugUp ? 1 : 0.55;
    box(context, "#8a4b1f", x - 24, y - 19, 48, 38, [14, 14, 4, 4]);
    box(context, isDugUp ? "#ffd23f" : "#4e2a10", x - 24, y - 5, 48, 5, 0);
    context.globalAlpha = 1;
    box(context, isDugUp ? "#ffd23f" : "#fff3d6", x - 12, y - 11, 24, 24, 12);
    label(context, gold, x, y + 2, 17, "#4e2a10");
  }

  function drawSand(context, left) {
    box(context, "#2a8fb0", left - 42, TOP - 42, SIDE + 84, SIDE + 84, 60);
    box(context, "#f6e3b4", left - 28, TOP - 28, SIDE + 56, SIDE + 56, 46);
    for (let i = 0; i < 5; i++) {
      label(context, "abcde"[i], left + (i + 0.5) * CELL, TOP - 12, 15, "#7a5c2e");
      label(context, i + 1, left - 12, TOP + (i + 0.5) * CELL, 15, "#7a5c2e");
      for (let row = 0; row < 5; row++) {
        box(context, "#ebcf8d", left + i * CELL + 3, TOP + row * CELL + 3, 74, 74, 10);
      }
    }
  }

  function drawIsland(context, island) {
    const { chests, holes, score, digsLeft } = players[island];
    const left = LEFTS[island];
    const name = TEST_ARENA.playerNames[island];
    label(context, name, left - 20, 52, 28, COLOURS[island], "left", 300);
    label(context, `${score} gold`, left + SIDE + 20, 52, 28, "#ffd23f", "right");
    const digs = `${digsLeft} ${digsLeft === 1 ? "dig" : "digs"} left`;
    label(context, digs, left - 20, 88, 18, "#d5ecf5", "left");
    drawSand(context, left);
    for (const [square, steps] of Object.entries(holes)) {
      const [x, y] = centreOf(island, square);
      box(context, "#c9a15e", x - 34, y - 34, 68, 68, 34);
      box(context, "#4a3218", x - 30, y - 30, 60, 60, 30);
      if (steps > 0) label(context, steps, x, y + 2, 28, "#f6e3b4");
    }
    for (const [square, gold] of Object.entries(chests)) {
      drawChest(context, centreOf(island, square), gold, square in holes);
    }
    if (latest?.island === island) outline(context, centreOf(island, latest.square), "#d1495b");
  }

  function caption() {
    if (asking?.burying) {
      return `Click on your island to bury the chest of ${GOLD[asking.picked.length]} gold.`;
    }
    if (asking) return "Click on the other island to dig.";
    if (players.some((player) => !player.hasBuried)) return "The chests are being buried.";
    return "A hole shows the steps to the nearest chest.";
  }

  function freeSquareUnder(event) {
    if (!asking) return null;
    const frame = TEST_ARENA.canvas.getBoundingClientRect();
    const zoom = frame.width / 1050;
    const column = Math.floor(((event.clientX - frame.left) / zoom - LEFTS[asking.island]) / CELL);
    const row = Math.floor(((event.clientY - frame.top) / zoom - TOP) / CELL);
    if (column < 0 || column > 4 || row < 0 || row > 4) return null;
    const square = squareAt(column, row);
    const isTaken = square in players[asking.island].holes || asking.picked.includes(square);
    return isTaken ? null : square;
  }

  function pick(event) {
    const square = freeSquareUnder(event);
    if (!square) return;
    hovered = null;
    asking.picked.push(square);
    if (asking.picked.length === (asking.burying ? GOLD.length : 1)) {
      const move = asking.picked.join(" ");
      asking = null;
      TEST_ARENA.sendMove(move);
    }
  }

  function hover(event) {
    hovered = freeSquareUnder(event);
    TEST_ARENA.canvas.style.cursor = hovered ? "pointer" : "";
  }

  function show(gameData) {
    players = gameData.players;
    asking = null;
    hovered = null;
    const island = players[0].digsLeft < players[1].digsLeft ? 1 : 0;
    const square = Object.keys(players[island].holes).at(-1);
    latest = square ? { island, square } : null;
  }

  globalThis.GAME = {
    resetGameboard(done) {
      players = [];
      TEST_ARENA.canvas.onclick = pick;
      TEST_ARENA.canvas.onpointermove = hover;
      done();
    },

    showState(state) {
      show(state.gameData);
    },

    processGameData(_messageType, gameData) {
      show(gameData);
      return TEST_ARENA.animate(500, () => {});
    },

    drawBoard() {
      const context = TEST_ARENA.context;
      context.save();
      context.scale(TEST_ARENA.scale, TEST_ARENA.scale);
      box(context, "#12506b", 0, 0, 1050, 650, 0);
      for (const island of players.keys()) drawIsland(context, island);
      for (const [i, square] of asking?.picked.entries() ?? []) {
        drawChest(context, centreOf(asking.island, square), GOLD[i], false);
      }
      if (asking && hovered) outline(context, centreOf(asking.island, hovered), "#12506b");
      label(context, caption(), 525, 626, 19, "#d5ecf5");
      context.restore();
    },

    setHumanInputElements() {
      const own = TEST_ARENA.humanPlayer - 1;
      const burying = !players[own].hasBuried;
      asking = { burying, island: burying ? own : 1 - own, picked: [] };
      const example = burying ? "b2 e1 c5" : "c3";
      document.getElementById("humanInputElements").innerHTML =
        `<label for="squares">Click the map, or type:</label>
         <input id="squares" placeholder="${example}" autocomplete="off">`;
    },

    getMoveFromHumanInputElements() {
      return document.getElementById("squares").value.trim().toLowerCase();
    },
  };
})();
