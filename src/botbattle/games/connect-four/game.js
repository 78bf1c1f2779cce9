// Connect Four, played on a moon. A scene is one state's gameData, the board's measurements, and
// how far the newest disc and the winning lines have got.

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
const BOTTOM = 560;

const { canvas, context: screenPen } = TEST_ARENA;
let pen = screenPen;
let scene = null;
let pointer = null;

// ---- Small tools ----

const mix = (from, to, t) => from + (to - from) * t;
const clamp = (t) => Math.min(1, Math.max(0, t));
const smooth = (t) => t * t * (3 - 2 * t);
const hump = (t) => Math.sin(Math.PI * clamp(t));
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

/** Scenery that never moves is painted once for each size of canvas, and each `variant`. */
function cached(draw) {
  const layer = document.createElement("canvas");
  let painted = null;
  return (variant = "") => {
    if (painted !== `${canvas.width} ${variant}`) {
      painted = `${canvas.width} ${variant}`;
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

const drawMoonscape = cached(() => {
  box(0, 0, WIDTH, HEIGHT, 0, gradient(0, 460, "#090c2c", "#17215c", "#23639a"));
  for (const n of range(130)) {
    placed({ x: noise(n) * WIDTH, y: noise(n + 140) * 400, alpha: noise(n + 9) }, () =>
      oval(0, 0, 1.1, 1.1, "#fff"),
    );
  }
  placed({ x: 930, y: 82, turn: -0.3 }, () => {
    oval(0, 0, 86, 17, null, "#ffd9b070", 8);
    oval(0, 0, 48, 48, gradient(-48, 48, "#ffc48a", "#e8708f", "#5b3a94"));
    shape("M-86 0A86 17 0 0 0 86 0", null, "#f5cdb0", 8);
  });
  for (const radius of [42, 35]) oval(104, 80, radius, radius, "#8fe3ff16");
  oval(104, 80, 28, 28, gradient(52, 108, "#6fd6ff", "#2457b8"));
  shape("M88 66q10-10 20-5l-4 9 6 7-8 12-6-11ZM114 84l11-4-1 12-10 8Z", "#63dba0");
  const ridge =
    "M0 400 60 366 110 392 190 350 300 410 720 400 830 356 900 388 980 360 1050 396V460H0Z";
  shape(ridge, "#323f84");
  shape("M0 428Q525 384 1050 428V650H0Z", gradient(400, HEIGHT, "#7a7fc0", "#34356f"));
  for (const n of range(26)) {
    const [x, depth] = [noise(n + 400) * WIDTH, noise(n + 500)];
    const [y, size] = [440 + depth * 200, 10 + depth * 30];
    oval(x, y + 2, size, size / 4, "#ffffff1c");
    oval(x, y, size, size / 4, "#33346e90");
  }
});

function drawStars(time) {
  for (const n of range(14)) {
    const size = 0.7 + 0.4 * Math.sin(time * 1.6 + n * 2);
    placed({ x: noise(n + 700) * WIDTH, y: noise(n + 720) * 320, size }, () =>
      shape("M0-7Q1-1 7 0Q1 1 0 7Q-1 1-7 0Q-1-1 0-7Z", "#dff4ff"),
    );
  }
  const t = (time % 9) / 0.9;
  placed({ x: 120 + t * 420, y: 10 + t * 110, turn: 0.26, alpha: hump(t) }, () =>
    shape("M0-2 2 0 0 2-90 0Z", "#fff"),
  );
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

/** A ring or a star, one unit in radius, so that colour is not all that tells discs apart. */
function drawEmblem(seat) {
  if (!seat) return oval(0, 0, 0.72, 0.72, null, "#fff", 0.38);
  const star = "M0-1 .27-.37.95-.31.44.14.59.81 0 .46-.59.81-.44.14-.95-.31-.27-.37Z";
  return shape(star, INK, INK, 0.16);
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
    oval(2, 2, 13, 13, seat ? glow : shade, INK, 2);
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

const columnX = (column) => scene.left + (column + 0.5) * scene.cell;
const rowY = (row) => scene.top + (row + 0.5) * scene.cell;
const isAmong = (cells, row, column) => cells.some(([r, c]) => r === row && c === column);
const landingRow = (column) => scene.rows.findLastIndex((row) => row[column] === "0");

function eachCell(draw) {
  for (const [row, owners] of scene.rows.entries()) {
    for (const [column, owner] of [...owners].entries()) draw(row, column, owner - 1);
  }
}

function drawDisc(seat, place) {
  const { body, shade, glow } = TEAMS[seat];
  placed({ ...place, size: (scene.cell / 100) * (place.size ?? 1) }, () => {
    oval(0, 0, 43, 43, shade);
    oval(0, -1, 33, 33, body);
    shape("M-27-19A33 33 0 0 1 8-33", null, glow, 3);
    placed({ size: 21 }, () => drawEmblem(seat));
  });
}

/** The front of the board, which discs fall behind. */
const drawFrame = cached(() => {
  const { left, top, cell, rows } = scene;
  const [width, height] = [rows[0].length * cell, rows.length * cell];
  const plastic = gradient(top, BOTTOM, "#f4f6ff", "#aab4e6");
  box(left - 10, top - 8, width + 20, height + 24, 20, plastic, INK, 4);
  box(left - 26, BOTTOM + 4, width + 52, 32, [12, 12, 6, 6], "#5546c9", INK, 4);
  eachCell((row, column) => {
    const hole = [columnX(column), rowY(row), cell * 0.41, cell * 0.41];
    pen.globalCompositeOperation = "destination-out";
    oval(...hole, "#000");
    pen.globalCompositeOperation = "source-over";
    oval(...hole, null, gradient(hole[1] - hole[2], hole[1] + hole[2], "#565fa3", "#fff"), 3);
    if (row === 0) write(column, columnX(column), BOTTOM + 21, 18);
  });
});

/** The newest disc is lobbed over the board, falls down its column, and bounces. */
function flightPath(seat, row, column) {
  const { thrown, fallen, cell } = scene;
  const [x, above] = [columnX(column), rowY(-1) - 8];
  if (thrown < 1) {
    const hand = TEAMS[seat].x + TEAMS[seat].facing * 60;
    const y = mix(325, above, 1 - (1 - thrown) ** 4) - 16 * hump(thrown);
    return {
      x: mix(hand, x, thrown ** 2),
      y,
      turn: thrown * 2 * Math.PI,
      size: mix(0.5, 1, thrown),
    };
  }
  const bounce = hump((fallen - 0.7) / 0.3) * cell * 0.24;
  return { x, y: mix(above, rowY(row), clamp(fallen / 0.7) ** 2) - bounce };
}

function drawDiscs(pointed, time) {
  const { left, top, cell, rows, struck } = scene;
  const { lastDisc, winningLines } = scene.data;
  const asked = TEST_ARENA.humanPlayer - 1;
  const winners = winningLines.flat();
  box(left, top, rows[0].length * cell, rows.length * cell, 0, "#0f1340e8");
  eachCell((row, column, seat) => {
    const place = { x: columnX(column), y: rowY(row) };
    if (seat < 0) {
      if (asked < 0 || row !== landingRow(column)) return;
      if (column === pointed) drawDisc(asked, { ...place, alpha: 0.55 });
      else oval(place.x, place.y, cell / 12, cell / 12, `${TEAMS[asked].body}b0`);
      return;
    }
    const isLast = lastDisc && isAmong([lastDisc], row, column);
    const alpha = winners.length && !isAmong(winners, row, column) ? 1 - 0.55 * struck : 1;
    drawDisc(seat, isLast ? flightPath(seat, row, column) : { ...place, alpha });
  });
  drawFrame(`${rows.length} ${rows[0].length}`);
  if (pointed !== null) {
    const { body } = TEAMS[asked];
    box(columnX(pointed) - cell / 2, top - 3, cell, rows.length * cell + 4, 14, `${body}28`, body);
    drawDisc(asked, { x: columnX(pointed), y: rowY(-1) - 10 + 3 * Math.sin(time * 4) });
  }
  const ringed = winners.length ? winners : [lastDisc].filter(Boolean);
  for (const [row, column] of scene.fallen === 1 ? ringed : []) {
    const ring = [columnX(column), rowY(row), cell * 0.44, cell * 0.44, null];
    oval(...ring, INK, 7);
    oval(...ring, GOLD, 4);
  }
  for (const [first, , , last] of struck ? winningLines : []) {
    const at = (t) => `${columnX(mix(first[1], last[1], t))} ${rowY(mix(first[0], last[0], t))}`;
    limb(`M${at(0)}L${at(struck)}`, GOLD, cell / 9 + Math.sin(time * 5));
  }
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

/** The column with room at this point, if a person is to move. */
function targetAt(point) {
  if (!point || !scene || !TEST_ARENA.humanPlayer) return null;
  const column = Math.floor((point.x - scene.left) / scene.cell);
  return scene.rows[0][column] === "0" ? column : null;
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
  const rows = data.board.split("/");
  // These leave room for the robots at the sides, and for a disc above the board.
  const cell = Math.min(96, 564 / rows[0].length, 462 / rows.length);
  const [left, top] = [(WIDTH - rows[0].length * cell) / 2, BOTTOM - rows.length * cell];
  scene = { data, rows, cell, left, top, thrown: 1, fallen: 1, struck: 1 };
  const columns = [...rows[0]].map((_, column) => {
    const owners = rows.map((row) => row[column]).filter((owner) => owner !== "0");
    return `column ${column}: ${owners.reverse().join(" ") || "empty"}`;
  });
  const position = `Players' discs from the bottom up, ${columns.join("; ")}.`;
  canvas.setAttribute("aria-label", `${position} ${data.turnDescription}`);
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
    const [row, column] = data.lastDisc;
    const mover = Number(stage.rows[row][column]);
    const advance = (key, ms) => TEST_ARENA.animate(ms, (t) => Object.assign(stage, { [key]: t }));
    Object.assign(stage, { data: { ...data, nextPlayer: mover }, fallen: 0, struck: 0 });
    await advance("thrown", 380);
    await advance("fallen", 190 * Math.sqrt(row + 1));
    stage.data = data;
    await advance("struck", data.winningLines.length ? 450 : 0);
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
      drawMoonscape();
      drawStars(time);
      if (!scene) return;
      const effort = scene.thrown < 1 ? smooth(1 - scene.thrown) : 0;
      const mover = scene.data.nextPlayer - 1;
      for (const seat of [0, 1]) drawRobot(seat, seat === mover ? effort : 0, time);
      drawDiscs(pointed, time);
      drawHeadline(time);
    });
  },

  setHumanInputElements() {
    const field = Object.assign(document.createElement("input"), {
      id: "typedMove",
      type: "text",
      placeholder: "Click a column, or type its number",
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
