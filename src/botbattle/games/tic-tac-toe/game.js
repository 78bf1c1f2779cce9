// Tic-Tac-Toe, drawn in neon by two robots. A scene is one state's gameData, and how far its newest
// mark and its winning lines have been drawn.

const WIDTH = 1050;
const HEIGHT = 650;
const INK = "#171a3a";
const GOLD = "#ffd95e";
const STEEL = "#c3cde6";
const PANEL = "#11153ad9";
const TEAMS = [
  { body: "#3db9ff", shade: "#1c78d6", glow: "#b5f6ff", facing: 1, x: 118 },
  { body: "#ff8c42", shade: "#d8502a", glow: "#fff0a8", facing: -1, x: 932 },
];
const CELL = 156;
const LEFT = 291;
const TOP = 112;
const HORIZON = 400;

const { canvas, context: screenPen } = TEST_ARENA;
let pen = screenPen;
let scene = null;
let pointer = null;

// ---- Small tools ----

const mix = (from, to, t) => from + (to - from) * t;
const clamp = (t) => Math.min(1, Math.max(0, t));
const smooth = (t) => t * t * (3 - 2 * t);
const range = (count) => Array.from({ length: count }, (_, index) => index);
/** A fixed number from 0 to 1 for each n, so that scenery and particles need no memory. */
const noise = (n) => Math.abs(Math.sin(n * 127.1 + 3.7) * 43758.5) % 1;

function paint(fill, outline, lineWidth = 3) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (!outline) return;
  Object.assign(pen, { strokeStyle: outline, lineWidth });
  pen.stroke();
}

function box(x, y, width, height, radius, ...style) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  paint(...style);
}

function oval(x, y, radiusX, radiusY, ...style) {
  pen.beginPath();
  pen.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  paint(...style);
}

/** Draws SVG path data. */
function shape(data, fill, outline, lineWidth = 3) {
  const path = new Path2D(data);
  Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth });
  if (fill) pen.fill(path);
  if (outline) pen.stroke(path);
}

function gradient(top, bottom, ...colours) {
  const blend = pen.createLinearGradient(0, top, 0, bottom);
  for (const [index, colour] of colours.entries()) {
    blend.addColorStop(index / (colours.length - 1), colour);
  }
  return blend;
}

function placed({ x = 0, y = 0, turn = 0, size = 1, flip = 1, alpha = 1 }, draw) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size * flip, size);
  pen.rotate(turn);
  pen.globalAlpha *= clamp(alpha);
  draw();
  pen.restore();
}

function measure(words, size) {
  pen.font = `800 ${size}px system-ui, sans-serif`;
  return pen.measureText(words).width;
}

function write(words, x, y, size, { colour = "#fff", align = "center", outline = false } = {}) {
  pen.font = `800 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: align, fillStyle: colour, strokeStyle: INK });
  pen.lineWidth = size / 4;
  if (outline) pen.strokeText(words, x, y);
  pen.fillText(words, x, y);
}

function shortName(seat, size, room) {
  const letters = [...TEST_ARENA.playerNames[seat]];
  let shown = letters.slice(0, 60).join("");
  for (let count = 59; measure(shown, size) > room; count--) {
    count = Math.min(count, letters.length - 1);
    shown = `${letters.slice(0, count).join("")}…`;
  }
  return shown;
}

/** Scenery that never moves is painted once for each size of canvas. */
function cached(draw) {
  const layer = document.createElement("canvas");
  layer.width = 0;
  return () => {
    if (layer.width !== canvas.width) {
      Object.assign(layer, { width: canvas.width, height: canvas.height });
      pen = Object.assign(layer.getContext("2d"), { lineCap: "round", lineJoin: "round" });
      pen.textBaseline = "middle";
      pen.scale(layer.width / WIDTH, layer.height / HEIGHT);
      draw();
      pen = screenPen;
    }
    pen.drawImage(layer, 0, 0, WIDTH, HEIGHT);
  };
}

// ---- Scenery ----

function neon(path, colour, thickness) {
  for (const halo of [3.4, 2.5, 1.7]) shape(path, null, `${colour}1c`, thickness * halo);
  shape(path, null, colour, thickness);
  shape(path, null, "#ffffffd0", thickness / 3);
}

const drawCity = cached(() => {
  box(0, 0, WIDTH, HORIZON, 0, gradient(0, HORIZON, "#0b0d30", "#2b1766", "#a8348c"));
  for (const n of range(90)) {
    placed({ x: noise(n) * WIDTH, y: noise(n + 90) * 280, alpha: noise(n + 9) }, () =>
      oval(0, 0, 1.2, 1.2, "#fff"),
    );
  }
  for (const n of range(27)) {
    const [x, tall] = [n * 40 - 8, 36 + noise(n + 31) * 96];
    box(x, HORIZON - tall, 38, tall, 0, n % 2 ? "#221452" : "#2e1964");
    for (const pane of range(Math.floor(tall / 14) * 3 - 3)) {
      const y = HORIZON - tall + 9 + Math.floor(pane / 3) * 14;
      if (noise(n * 40 + pane) > 0.62) box(x + 7 + (pane % 3) * 10, y, 4, 6, 0, "#ffc9f070");
    }
  }
  box(0, HORIZON, WIDTH, HEIGHT, 0, gradient(HORIZON, HEIGHT, "#3a1670", "#0b0d30"));
  for (const n of range(31)) {
    shape(`M${525 + (n - 15) * 42} ${HORIZON}L${525 + (n - 15) * 150} 650`, null, "#e05cff38", 1.5);
  }
  neon(`M0 ${HORIZON}H${WIDTH}`, "#ff6ad5", 2);
});

function drawFloor(time) {
  for (const n of range(8)) {
    box(0, HORIZON + 250 * ((n + ((time * 0.4) % 1)) / 8) ** 2, WIDTH, 1.5, 0, "#e05cff48");
  }
}

// ---- Robots ----

function limb(path, colour, thickness) {
  shape(path, null, INK, thickness + 5);
  shape(path, null, colour, thickness);
}

function drawEye(x, size, mood, colour) {
  placed({ x, size }, () => {
    if (mood === "hurt") shape("M-4-4 4 4M4-4-4 4", null, colour, 2.6);
    else if (mood === "happy") shape("M-4 3Q0-7 4 3", null, colour, 2.8);
    else if (mood === "blink") shape("M-4 1H4", null, colour, 2.4);
    else if (mood === "fierce") shape("M-4-5 4-1V4H-4Z", colour, colour, 1);
    else if (mood === "sad") shape("M-4 0 4-3V4H-4Z", colour, colour, 1);
    else oval(0, 0, 3.6, 5, colour);
  });
}

/** Player 1 is round, with an aerial and two eyes. Player 2 is square, with horns and one. */
function drawHead(seat, mood, time) {
  const team = TEAMS[seat];
  const metal = gradient(-22, 20, team.body, team.body, team.shade);
  if (seat === 0) {
    const wobble = -8 + 3 * Math.sin(time * 3);
    limb(`M-4-20Q-3-29 ${wobble}-35`, STEEL, 1);
    oval(wobble, -37, 5, 5, GOLD, INK);
    box(-25, -22, 50, 41, [22, 22, 14, 14], metal, INK);
    box(-12, -10, 35, 21, 10, INK);
    for (const x of [-1, 13]) drawEye(x, 1, mood, team.glow);
  } else {
    shape("M-21-17Q-30-28-22-39Q-20-28-9-20ZM21-17Q30-28 22-39Q20-28 9-20Z", "#fff3dc", INK);
    box(-24, -21, 48, 40, 7, metal, INK);
    box(-11, -12, 33, 20, 4, INK);
    placed({ y: -2 }, () => drawEye(7, 1.45, mood, team.glow));
    shape("M-2 13V18M5 13V18M12 13V18", null, INK, 2);
  }
  oval(-20, 1, 5.5, 7, STEEL, INK, 2.5);
  shape("M-9-16H4", null, "#ffffffa0", 3);
}

function drawEmblem(seat) {
  shape(markPath(seat, 0.75, 1), null, TEAMS[seat].glow, 0.36);
}

/** A hovering robot, with its name below. `effort` swings its arm towards the board. */
function drawRobot(seat, effort, time) {
  const { x, facing, body, shade, glow } = TEAMS[seat];
  const { winner, nextPlayer } = scene.data;
  const outcome = winner && (winner === seat + 1 ? "happy" : "sad");
  const idle = (time + seat * 1.7 + 1) % 4 < 0.13 ? "blink" : "calm";
  const mood = effort ? "fierce" : outcome || idle;
  const won = mood === "happy";
  const bob = won ? -Math.abs(Math.sin(time * 4.5)) * 34 : Math.sin(time * 2 + seat * 2) * 6;
  const wave = Math.sin(time * 9) * 0.3;
  oval(x, 446, 46, 9, `${body}40`);
  placed({ x, y: 340 + bob * (1 - effort), size: 1.6, flip: facing }, () => {
    const flame = 50 + 4 * Math.sin(time * 23);
    shape(`M-10 24Q-9 40 0 ${flame}Q9 40 10 24Z`, "#fff", `${body}a0`, 5);
    placed({ x: 16, y: -8, turn: won ? -0.9 + wave : mix(1.05, -0.1, effort) }, () => {
      limb("M0 0H22", STEEL, 6);
      oval(25, 0, 7, 7, effort ? glow : shade, INK);
    });
    box(-12, 16, 24, 12, 4, STEEL, INK);
    box(-20, -20, 40, 42, seat ? [5, 5, 12, 12] : 15, gradient(-20, 22, body, shade), INK);
    oval(2, 2, 13, 13, INK);
    placed({ x: 2, y: 2, size: 9 }, () => drawEmblem(seat));
    placed({ x: -20, y: -10, turn: won ? 3.9 - wave : 1.9 }, () => {
      limb("M0 0H22", STEEL, 6);
      oval(24, 0, 7, 7, shade, INK);
    });
    const droop = mood === "sad" ? 0.25 : 0;
    placed({ x: droop * 16, y: droop * 16 - 40, turn: droop }, () => drawHead(seat, mood, time));
  });
  const turn = TEST_ARENA.humanPlayer === seat + 1 ? "YOUR MOVE" : "TO MOVE";
  const note = won ? "WINNER" : nextPlayer === seat + 1 && turn;
  box(x - 98, 472, 196, 68, 18, PANEL, note ? body : "#ffffff30", note ? 3.5 : 1.5);
  write(shortName(seat, 22, 174), x, 496, 22);
  write(`PLAYER ${seat + 1}`, x, 522, 14, { colour: body });
  if (!note) return;
  box(x - 66, 166, 132, 32, 16, won ? GOLD : body, INK);
  write(note, x, 183, 16, { colour: INK });
}

// ---- The board ----

const centre = (cell) => ({
  x: LEFT + ((cell % 3) + 0.5) * CELL,
  y: TOP + (Math.floor(cell / 3) + 0.5) * CELL,
});

/** Where the pen is, a fraction t of the way through an X or an O. */
function penTip(seat, size, t) {
  if (seat) return [size * Math.sin(2 * Math.PI * t), -size * Math.cos(2 * Math.PI * t)];
  const along = 0.88 * size * (t <= 0.5 ? 4 * t - 1 : 4 * t - 3);
  return [t <= 0.5 ? along : -along, along];
}

function markPath(seat, size, t) {
  const tip = (at) => penTip(seat, size, Math.min(t, at)).join(" ");
  const stroke = seat ? `A${size} ${size} 0 0 1 ` : "L";
  const firstHalf = `M${tip(0)}${stroke}${tip(0.5)}`;
  return t <= 0.5 ? firstHalf : `${firstHalf}${seat ? "" : `M${tip(0.5001)}`}${stroke}${tip(1)}`;
}

const drawGrid = cached(() => {
  const side = 3 * CELL;
  box(LEFT - 14, TOP - 14, side + 28, side + 28, 30, "#0d0f33f0", "#8f7bff80", 2);
  for (const offset of [CELL, 2 * CELL]) {
    neon(`M${LEFT + offset} ${TOP + 12}v${side - 24}`, "#8f7bff", 5);
    neon(`M${LEFT + 12} ${TOP + offset}h${side - 24}`, "#8f7bff", 5);
  }
  for (const cell of range(9)) {
    write(cell, centre(cell).x - 58, centre(cell).y - 57, 15, { colour: "#a79fe0" });
  }
});

function drawMarks(pointed, time) {
  const { board, lastCell, winningLines } = scene.data;
  const asked = TEST_ARENA.humanPlayer - 1;
  for (const cell of range(9)) {
    const seat = board[cell] - 1;
    const isBeside = winningLines.length && !winningLines.flat().includes(cell);
    placed({ ...centre(cell), alpha: isBeside ? 1 - 0.6 * scene.struck : 1 }, () => {
      if (seat >= 0) {
        const isLast = cell === lastCell;
        if (isLast) box(-69, -69, 138, 138, 16, "#ffffff10");
        neon(markPath(seat, 44, isLast ? scene.drawn : 1), TEAMS[seat].body, 13);
      } else if (asked >= 0) {
        const { body } = TEAMS[asked];
        box(-69, -69, 138, 138, 16, `${body}${cell === pointed ? "30" : "12"}`);
        if (cell === pointed) shape(markPath(asked, 44, 1), null, `${body}a0`, 13);
        else placed({ size: 1 + 0.25 * Math.sin(time * 4) }, () => oval(0, 0, 6, 6, `${body}a0`));
      }
    });
  }
  for (const line of scene.struck ? winningLines : []) {
    const [from, to] = [centre(line[0]), centre(line[2])];
    const at = (t) => `${mix(from.x, to.x, t)} ${mix(from.y, to.y, t)}`;
    neon(`M${at(-0.17)}L${at(mix(-0.17, 1.17, scene.struck))}`, GOLD, 11 + Math.sin(time * 5));
  }
}

function drawLaser(seat) {
  const { x, y } = centre(scene.data.lastCell);
  const [across, down] = penTip(seat, 44, scene.drawn);
  const team = TEAMS[seat];
  neon(`M${team.x + team.facing * 68} 323L${x + across} ${y + down}`, team.body, 4);
  placed({ x: x + across, y: y + down }, () => {
    oval(0, 0, 12, 12, "#fff", `${team.glow}80`, 12);
    for (const n of range(12)) {
      const age = (scene.drawn * 4 + noise(n)) % 1;
      placed({ turn: n * 2.4, alpha: 1 - age }, () => box(12 + age * 46, 0, 10, 3, 2, team.glow));
    }
  });
}

function drawHeadline(time) {
  const { winner, turnDescription } = scene.data;
  for (const n of winner ? range(70) : []) {
    const y = ((noise(n + 80) * 680 + time * (50 + noise(n) * 70)) % 680) - 20;
    const x = noise(n + 300) * WIDTH + Math.sin(time * 2 + n) * 14;
    placed({ x, y, turn: n + time * 3 }, () =>
      box(-5, -2.5, 10, 5, 1, [GOLD, TEAMS[winner - 1].body, "#fff", "#ff7ab0"][n % 4]),
    );
  }
  const size = Math.min(18, (18 * 800) / measure(turnDescription, 18));
  const width = measure(turnDescription, size) + 36;
  box(525 - width / 2, 604, width, 36, 18, PANEL);
  write(turnDescription, 525, 623, size);
  if (winner === undefined) return;
  const victor = winner && shortName(winner - 1, 50, 700);
  const headline = !winner ? "It's a draw" : victor === "You" ? "You win!" : `${victor} wins!`;
  placed({ x: 525, y: 52, size: 1 + 0.02 * Math.sin(time * 4) }, () =>
    write(headline, 0, 0, 50, { colour: GOLD, outline: true }),
  );
}

// ---- A person's move ----

/** The free cell at this point, if a person is to move. */
function targetAt(point) {
  if (!point || !scene || !TEST_ARENA.humanPlayer) return null;
  const [column, row] = [(point.x - LEFT) / CELL, (point.y - TOP) / CELL].map(Math.floor);
  const cell = row * 3 + column;
  return column >= 0 && column < 3 && scene.data.board[cell] === "0" ? cell : null;
}

function designPoint(event) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return {
    x: ((event.clientX - left) * WIDTH) / width,
    y: ((event.clientY - top) * HEIGHT) / height,
  };
}

canvas.addEventListener("pointermove", (event) => {
  pointer = designPoint(event);
});
canvas.addEventListener("pointerleave", () => {
  pointer = null;
});
canvas.addEventListener("click", (event) => {
  const target = targetAt(designPoint(event));
  if (target !== null) TEST_ARENA.sendMove(String(target));
});

// ---- What the player calls ----

function show(data) {
  scene = { data, drawn: 1, struck: 1, effort: 0 };
  const cells = [...data.board].map((owner, cell) => `${cell} ${["free", "X", "O"][owner]}`);
  canvas.setAttribute("aria-label", `Cells: ${cells.join(", ")}. ${data.turnDescription}`);
  return scene;
}

window.GAME = {
  resetGameboard(done) {
    scene = null;
    done();
  },

  async processGameData(messageType, data) {
    const stage = show(data);
    if (messageType !== "midGameState") return;
    const mover = Number(data.board[data.lastCell]);
    Object.assign(stage, { data: { ...data, nextPlayer: mover }, struck: 0 });
    await TEST_ARENA.animate(720, (t) => {
      stage.effort = clamp(Math.min(t, 1 - t) / 0.15);
      stage.drawn = clamp((t - 0.15) / 0.7);
    });
    stage.data = data;
    await TEST_ARENA.animate(data.winningLines.length ? 450 : 0, (t) => {
      stage.struck = smooth(t);
    });
  },

  showState(state) {
    show(state.gameData);
  },

  drawBoard() {
    const time = TEST_ARENA.reducedMotion ? 0 : performance.now() / 1000;
    const pointed = targetAt(pointer);
    canvas.style.cursor = pointed === null ? "" : "pointer";
    placed({ size: TEST_ARENA.scale }, () => {
      Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
      drawCity();
      drawFloor(time);
      drawGrid();
      if (!scene) return;
      const mover = scene.data.nextPlayer - 1;
      drawMarks(pointed, time);
      for (const seat of [0, 1]) drawRobot(seat, seat === mover ? scene.effort : 0, time);
      if (scene.effort === 1) drawLaser(mover);
      drawHeadline(time);
    });
  },

  setHumanInputElements() {
    const field = Object.assign(document.createElement("input"), {
      id: "typedMove",
      type: "text",
      placeholder: "Click a cell, or type its number",
      ariaLabel: "Your move",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    field.style.cssText = "flex: 1; min-width: 0";
    document.getElementById("humanInputElements").replaceChildren(field);
  },

  getMoveFromHumanInputElements() {
    return document.getElementById("typedMove").value.trim() || null;
  },
};
