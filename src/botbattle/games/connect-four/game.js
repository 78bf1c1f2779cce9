// Connect Four, drawn in a space of 1050 x 650.
(() => {
  const DISCS = { 1: ["#a6e9ff", "#22a7f0", "#0d5c9c"], 2: ["#ffd9a0", "#ff7a2f", "#a83a10"] };
  const FLOOR = 590;
  const pen = TEST_ARENA.context;

  let data = null;
  let fallen = 1;
  let pointerX = null;

  const cellSize = () => Math.min(660 / data.columns.length, 530 / (data.rows + 1));
  const columnX = (column) => 525 + (column - (data.columns.length - 1) / 2) * cellSize();
  const heightY = (height) => FLOOR - (height + 0.5) * cellSize();

  /** Falls, then bounces once. */
  const drop = (t) => (t < 0.75 ? (t / 0.75) ** 2 : 1 - 0.96 * (t - 0.75) * (1 - t) * 4);

  function fill(style, trace) {
    pen.beginPath();
    trace();
    pen.fillStyle = style;
    pen.fill("evenodd");
  }

  function circle(x, y, radius) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  function fade(top, bottom, from, to) {
    const gradient = pen.createLinearGradient(0, top, 0, bottom);
    gradient.addColorStop(0, from);
    gradient.addColorStop(1, to);
    return gradient;
  }

  function write(text, x, y, size, colour, room) {
    Object.assign(pen, { font: `800 ${size}px system-ui, sans-serif`, fillStyle: colour });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  }

  /** Player 1's has a star and player 2's a ring, for those who cannot tell the colours apart. */
  function drawDisc(player, x, y, radius) {
    const [light, main, dark] = DISCS[player];
    fill(fade(y - radius, y + radius, light, dark), () => circle(x, y, radius));
    fill(main, () => circle(x, y, radius * 0.8));
    fill(light, () => {
      if (player === 2) for (const part of [0.48, 0.28]) circle(x, y, radius * part);
      for (let point = 0; player === 1 && point < 10; point++) {
        const [angle, reach] = [(point * Math.PI) / 5, radius * (point % 2 ? 0.24 : 0.56)];
        pen.lineTo(x + Math.sin(angle) * reach, y - Math.cos(angle) * reach);
      }
    });
  }

  function drawDiscs() {
    for (const [column, discs] of data.columns.entries()) {
      for (const [height, player] of discs.entries()) {
        const isFalling = column === data.lastMove && height === discs.length - 1;
        const now = isFalling ? data.rows + (height - data.rows) * drop(fallen) : height;
        drawDisc(player, columnX(column), heightY(now), cellSize() * 0.43);
      }
    }
  }

  function drawFrame() {
    const size = cellSize();
    const [left, top] = [columnX(-0.5) - 12, heightY(data.rows - 0.5) - 10];
    const width = 2 * (525 - left);
    const holes = (down) => {
      pen.roundRect(left, top + down, width, FLOOR + 10 - top, 20);
      for (const column of data.columns.keys()) {
        for (let height = 0; height < data.rows; height++) {
          circle(columnX(column), heightY(height) + down, size * 0.41);
        }
      }
    };
    fill("#241a70", () => holes(4));
    fill(fade(top, FLOOR, "#7a5cff", "#4632c4"), () => holes(0));
    fill("#2f2196", () => pen.roundRect(left - 26, FLOOR + 4, width + 52, 38, 14));
    for (const column of data.columns.keys())
      write(column, columnX(column), FLOOR + 24, 19, "#ddd6ff");
  }

  function drawWinningLine() {
    const beat = TEST_ARENA.reducedMotion ? 0 : Math.sin(performance.now() / 180);
    pen.beginPath();
    for (const [column, height] of data.line)
      circle(columnX(column), heightY(height), cellSize() * 0.44);
    Object.assign(pen, { strokeStyle: "#fff6b0", lineWidth: 7 + 2 * beat });
    pen.stroke();
  }

  function drawPlayer(player) {
    const x = player === 1 ? 92 : 958;
    const isLit = (data.nextPlayer ?? data.winner) === player;
    fill(isLit ? "#ffffff24" : "#ffffff0c", () => pen.roundRect(x - 76, 230, 152, 200, 20));
    drawDisc(player, x, 296, 42);
    write(TEST_ARENA.playerNames[player - 1], x, 370, 22, "white", 136);
    if (isLit) write(data.winner ? "WINNER" : "TO MOVE", x, 402, 16, DISCS[player][0]);
  }

  function caption() {
    if (data.winner) return `Player ${data.winner} wins!`;
    if (data.nextPlayer) return TEST_ARENA.humanPlayer ? "Click a column" : "Four in a line wins";
    return data.line.length ? "Four in a line!" : "A draw";
  }

  /** The column that a click would play, or -1. */
  function offeredColumn() {
    if (!data || !TEST_ARENA.humanPlayer || pointerX === null) return -1;
    return data.columns.findIndex(
      (discs, at) => discs.length < data.rows && Math.abs(pointerX - columnX(at)) <= cellSize() / 2,
    );
  }

  function track({ offsetX }) {
    pointerX = offsetX / TEST_ARENA.scale;
  }

  TEST_ARENA.canvas.addEventListener("pointermove", track);
  TEST_ARENA.canvas.addEventListener("click", (event) => {
    track(event);
    if (offeredColumn() >= 0) TEST_ARENA.sendMove(offeredColumn());
  });

  GAME = {
    showState({ gameData }) {
      [data, fallen] = [gameData, 1];
    },

    async processGameData(messageType, gameData) {
      [data, fallen] = [gameData, 0];
      await TEST_ARENA.animate(messageType === "midGameState" ? 560 : 0, (t) => {
        fallen = t;
      });
    },

    drawBoard() {
      pen.save();
      pen.scale(TEST_ARENA.scale, TEST_ARENA.scale);
      fill(fade(0, 650, "#0d1236", "#27205e"), () => pen.rect(0, 0, 1050, 650));
      fill("#090b22", () => pen.rect(0, FLOOR + 26, 1050, 60));
      if (data) {
        const offered = offeredColumn();
        TEST_ARENA.canvas.style.cursor = offered >= 0 ? "pointer" : "";
        if (offered >= 0) {
          drawDisc(
            TEST_ARENA.humanPlayer,
            columnX(offered),
            heightY(data.rows + 0.1),
            cellSize() * 0.43,
          );
        }
        drawDiscs();
        drawFrame();
        if (fallen === 1) drawWinningLine();
        for (const player of [1, 2]) drawPlayer(player);
        write(caption(), 525, 32, 28, "white");
      }
      pen.restore();
    },
  };
})();
