// Tic-Tac-Toe in neon, drawn in a space of 1050 x 650.
(() => {
  const SIZE = 160;
  const COLOURS = { 1: "#47c8ff", 2: "#ff9457" };
  const pen = TEST_ARENA.context;
  const centreOf = (cell) => [
    525 + ((cell % 3) - 1) * SIZE,
    360 + (Math.floor(cell / 3) - 1) * SIZE,
  ];

  let data = null;
  let markDrawn = 1;
  let lineDrawn = 1;
  let pointedAt = null;

  function neon(colour, width, trace) {
    pen.beginPath();
    trace();
    pen.lineCap = "round";
    for (const [style, spread] of [
      [`${colour}18`, 3.4],
      [`${colour}38`, 2],
      [colour, 1],
      ["#fffd", 0.3],
    ]) {
      Object.assign(pen, { strokeStyle: style, lineWidth: width * spread });
      pen.stroke();
    }
  }

  function segment([x, y], [toX, toY], t = 1) {
    pen.moveTo(x, y);
    pen.lineTo(x + (toX - x) * t, y + (toY - y) * t);
  }

  function drawMark(player, [x, y], reach, t = 1) {
    neon(COLOURS[player], reach / 4, () => {
      if (Number(player) === 2) return pen.arc(x, y, reach * 1.08, -1.6, -1.6 + t * 2 * Math.PI);
      segment([x - reach, y - reach], [x + reach, y + reach], Math.min(1, 2 * t));
      return t > 0.5 && segment([x + reach, y - reach], [x - reach, y + reach], 2 * t - 1);
    });
  }

  function write(text, x, y, size, colour, room) {
    Object.assign(pen, { font: `800 ${size}px system-ui, sans-serif`, fillStyle: colour });
    pen.textAlign = "center";
    pen.fillText(text, x, y, room);
  }

  function drawRoom() {
    const glow = pen.createRadialGradient(525, 360, 60, 525, 360, 640);
    glow.addColorStop(0, "#2c2068");
    glow.addColorStop(1, "#090b22");
    pen.fillStyle = glow;
    pen.fillRect(0, 0, 1050, 650);
    pen.fillStyle = "#ffffff06";
    for (let brick = 0; brick < 17 * 12; brick++) {
      const row = Math.floor(brick / 12);
      pen.fillRect((brick % 12) * 100 - (row % 2) * 50, row * 40, 95, 35);
    }
    neon("#8f7bff", 6, () => {
      for (const at of [-SIZE / 2, SIZE / 2]) {
        segment([525 + at, 130], [525 + at, 590]);
        segment([295, 360 + at], [755, 360 + at]);
      }
    });
  }

  function drawPlayer(player) {
    const x = player === 1 ? 140 : 910;
    const isLit = (data.nextPlayer ?? data.winner) === player;
    pen.globalAlpha = isLit ? 1 : 0.55;
    drawMark(player, [x, 300], 34);
    write(TEST_ARENA.playerNames[player - 1], x, 395, 28, "white", 240);
    if (isLit) write(data.winner ? "WINNER" : "TO MOVE", x, 430, 18, COLOURS[player]);
    pen.globalAlpha = 1;
  }

  function caption() {
    if (data.winner) return `${"XO"[data.winner - 1]} wins!`;
    if (data.nextPlayer)
      return TEST_ARENA.humanPlayer ? "Click a free cell" : "Three in a row wins";
    return data.line ? "Three in a row!" : "A draw";
  }

  const isOffered = (cell) => Boolean(TEST_ARENA.humanPlayer) && data?.cells[cell] === "0";

  function track({ offsetX, offsetY }) {
    const isUnder = ([x, y]) =>
      Math.abs(offsetX / TEST_ARENA.scale - x) < SIZE / 2 &&
      Math.abs(offsetY / TEST_ARENA.scale - y) < SIZE / 2;
    pointedAt = [...Array(9).keys()].find((cell) => isUnder(centreOf(cell)));
  }

  TEST_ARENA.canvas.addEventListener("pointermove", track);
  TEST_ARENA.canvas.addEventListener("click", (event) => {
    track(event);
    if (isOffered(pointedAt)) TEST_ARENA.sendMove(pointedAt);
  });

  GAME = {
    showState({ gameData }) {
      [data, markDrawn, lineDrawn] = [gameData, 1, 1];
    },

    async processGameData(messageType, gameData) {
      this.showState({ gameData });
      if (messageType !== "midGameState") return;
      markDrawn = lineDrawn = 0;
      await TEST_ARENA.animate(350, (t) => {
        markDrawn = t;
      });
      await TEST_ARENA.animate(data.line ? 400 : 0, (t) => {
        lineDrawn = t;
      });
    },

    drawBoard() {
      pen.save();
      pen.scale(TEST_ARENA.scale, TEST_ARENA.scale);
      drawRoom();
      TEST_ARENA.canvas.style.cursor = isOffered(pointedAt) ? "pointer" : "";
      for (const [cell, mark] of [...(data?.cells ?? "")].entries()) {
        const [x, y] = centreOf(cell);
        write(cell, x - 58, y - 48, 17, "#a9a2e0");
        if (mark !== "0") drawMark(mark, [x, y], 42, cell === data.lastMove ? markDrawn : 1);
      }
      if (isOffered(pointedAt)) {
        pen.globalAlpha = 0.3;
        drawMark(TEST_ARENA.humanPlayer, centreOf(pointedAt), 42);
      }
      if (data) {
        for (const player of [1, 2]) drawPlayer(player);
        write(caption(), 525, 76, 38, "white");
      }
      if (data?.line && lineDrawn) {
        neon("#ffe27a", 12, () =>
          segment(centreOf(data.line[0]), centreOf(data.line[2]), lineDrawn),
        );
      }
      pen.restore();
    },
  };
})();
