// Save the Island. A scene is made from one state's gameData. A turn is acted out by posing the
// old scene's robots, and then that scene is replaced, so playing and seeking cannot disagree.

const WIDTH = 1050;
const HEIGHT = 650;
const CELLS = 15;
const CELL_WIDTH = 57;
const HORIZON = 318;
const GROUND = 412;
const WATERLINE = 508;
const HAND_TOP = 566;
const INK = "#171a3a";
const GOLD = "#ffd95e";
const STEEL = "#c3cde6";
const PANEL = "#11153ad9";
const TEAMS = [
  { body: "#3db9ff", shade: "#1c78d6", glow: "#b5f6ff", facing: 1, handLeft: 30 },
  { body: "#ff8c42", shade: "#d8502a", glow: "#fff0a8", facing: -1, handLeft: 658 },
];
const AT_REST = { lift: 0, tilt: 0, stride: 0, aim: 0, charge: 0, shield: 0, sunk: 0, mood: null };
const TILE_COLOURS = ["#17865a", "#1c68c9", "#8a3fd1", "#d12f58"];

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
const onIsland = (cell) => cell >= 0 && cell < CELLS;
const cellX = (cell) => WIDTH / 2 + (Math.min(15.3, Math.max(-1.3, cell)) - 7) * CELL_WIDTH;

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

const drawSkyAndSea = cached(() => {
  const sky = gradient(0, HORIZON, "#25247a", "#6a48b8", "#e878a8", "#ffd6a0");
  box(0, 0, WIDTH, HEIGHT, 0, sky);
  for (const n of range(50)) {
    placed({ x: noise(n) * WIDTH, y: noise(n + 60) * 130, alpha: noise(n + 9) * 0.8 }, () =>
      oval(0, 0, 1.2, 1.2, "#fff"),
    );
  }
  for (const radius of [190, 145, 108]) oval(525, 290, radius, radius, "#fff3c41c");
  oval(525, 290, 76, 76, gradient(214, HORIZON, "#fffbe0", "#ffd27a"));
  shape("M-10 320 40 284 72 292 130 236 160 240 214 290 250 284 330 320Z", "#a565b0");
  shape("M130 236 160 240 214 290 176 278 158 256 146 268Z", "#c97bb4");
  shape("M720 320 790 290 820 296 884 258 930 286 975 270 1060 312V320Z", "#a565b0");
  shape("M-10 320Q50 290 120 320ZM880 320Q970 284 1060 314V320Z", "#754f9f");
  const sea = gradient(HORIZON, HEIGHT, "#8fb6d8", "#27a7c9", "#1479b4", "#123f86");
  box(0, HORIZON, WIDTH, HEIGHT, 0, sea);
});

function drawWeather(time) {
  for (const n of range(5)) {
    const x = ((n * 290 + time * (4 + noise(n) * 7)) % 1400) - 170;
    placed({ x, y: 118 + noise(n + 4) * 110, size: 0.6 + noise(n + 2) * 0.6, alpha: 0.5 }, () =>
      shape(
        "M-90 0a18 18 0 0 1 24-20a30 30 0 0 1 50-18a34 34 0 0 1 62 12a24 24 0 0 1 38 26Z",
        gradient(-60, 0, "#fff", "#ffb7c9"),
      ),
    );
  }
  for (const n of range(3)) {
    const flap = 5 * Math.sin(time * 5 + n * 2);
    const x = ((time * 22 + 700 + n * 36) % 1300) - 100;
    placed({ x, y: 160 + noise(n + 20) * 44 }, () =>
      shape(`M-11 ${flap}Q-5-6 0 0Q5-6 11 ${flap}`, null, "#3b2a72", 2),
    );
  }
  for (const n of range(56)) {
    const depth = noise(n + 100) ** 1.5;
    const x = noise(n + 200) * WIDTH + Math.sin(time * 0.7 + n) * 12;
    const length = 14 + depth * 44;
    placed({ x, y: HORIZON + 5 + depth * 325, alpha: 0.22 + 0.16 * Math.sin(time + n * 3) }, () =>
      box(-length / 2, 0, length, 1.5 + depth * 2, 2, "#fff"),
    );
  }
  for (const n of range(6)) {
    const length = 130 - n * 12 + 16 * Math.sin(time * 1.3 + n * 2);
    box(525 - length / 2, HORIZON + 2 + n * 7, length, 3, 2, "#fff2c2b0");
  }
  oval(525, 500, 488, 44, "#5fe3dc40");
  for (const n of range(2)) {
    const t = (time / 4 + n / 2 + 0.2) % 1;
    placed({ alpha: hump(t) * 0.6 }, () =>
      oval(525, 498, 440 + t * 56, 26 + t * 26, null, "#e6fffd", 2.5),
    );
  }
}

function drawPalm(x, size, flip, time) {
  placed({ x, y: 384, size, flip }, () => {
    shape("M-8 0Q-8-80 22-142L31-139Q8-80 8 0Z", "#7b4a4a");
    shape("M-6-22H6M-4-48 8-46M1-74 12-71M8-100 18-96", null, "#593544", 2.5);
    for (const [n, turn] of [-0.75, 0.75, -0.15, -0.15, 0.75, -0.75].entries()) {
      const sway = 0.06 * Math.sin(time * 1.2 + n + x);
      placed({ x: 27, y: -142, flip: n % 2 ? -1 : 1, turn: turn + sway }, () =>
        shape("M0 0Q40-36 82 12L62 2 60 10 44-2 40 7 26-3 20 5Z", n % 3 ? "#1d8566" : "#2fae72"),
      );
    }
    oval(21, -134, 6, 6, "#4d2c3a");
    oval(33, -133, 6, 6, "#5f3740");
  });
}

const drawIsland = cached(() => {
  for (const n of range(34)) {
    const [x, size] = [140 + n * 23.3, 9 + noise(n + 7) * 15 + Math.abs(n - 16.5) * 0.5];
    oval(x, 382, size * 1.3, size, n % 2 ? "#1d8566" : "#279a6b");
    if (n % 4 === 1) oval(x - 6, 382 - size * 0.6, 3, 3, n % 8 === 1 ? "#ff9ec4" : GOLD);
  }
  const cliff = "M92 426H958L962 456 950 474 956 500Q525 546 94 500L101 478 88 458Z";
  shape(cliff, gradient(430, 525, "#b0705c", "#7d4a5a", "#453765"));
  for (const n of range(22)) {
    const [x, tall] = [104 + n * 38 + noise(n) * 8, 26 + noise(n + 3) * 26];
    shape(`M${x} 452l28-3 5 ${tall}-17 10-15-8Z`, n % 2 ? "#ffffff10" : "#1b12401f");
  }
  for (const n of range(38)) {
    const x = 100 + n * 23;
    const y = 500 + 23 * (1 - ((x - 525) / 431) ** 2);
    if (n % 5 === 2)
      oval(x, y - 5, 14 + noise(n) * 10, 12, gradient(y - 17, y, "#8a76a0", "#453765"));
    oval(x, y + 2, 16, 3 + noise(n + 1) * 3, "#e6fffd");
  }
  for (const n of range(36)) oval(102 + n * 24.2, 436, 15, 11 + noise(n + 40) * 9, "#2f9a5c");
  shape(
    "M124 380H926Q946 382 964 430Q966 440 950 440H100Q84 440 86 430Q104 382 124 380Z",
    "#62c96b",
  );
  for (const cell of range(CELLS)) {
    const isBrink = cell === 0 || cell === CELLS - 1;
    shape(slab(cell, 5), "#b98558", "#b98558", 4);
    const sand = isBrink ? "#ffb59a" : cell % 2 ? "#f3d394" : "#ffe9b8";
    shape(slab(cell), sand, sand, 4);
    write(cell, cellX(cell), 468, 15, { colour: "#ffe9d0" });
  }
});

/** A paving stone, narrower at the back. */
function slab(cell, drop = 0) {
  const front = cellX(cell);
  const back = mix(front, WIDTH / 2, 0.035);
  return `M${back - 23} ${394 + drop}h46L${front + 24} ${426 + drop}h-48Z`;
}

// ---- Robots ----

function limb(path, colour, thickness) {
  shape(path, null, INK, thickness + 5);
  shape(path, null, colour, thickness);
}

function drawLeg(hipX, swing, team) {
  const [x, lift] = [hipX + Math.sin(swing) * 13, Math.max(0, Math.cos(swing)) * 9];
  limb(`M${hipX}-34Q${x + lift} ${-20 - lift} ${x} ${-8 - lift}`, STEEL, 6);
  box(x - 9, -11 - lift, 22, 11, [7, 9, 2, 2], team.shade, INK);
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

function drawBody(seat, robot, mood, time) {
  const team = TEAMS[seat];
  const { stride, aim, charge } = robot;
  const bob = stride ? -Math.abs(Math.sin(stride)) * 4 : Math.sin(time * 2.6 + seat * 2) * 1.6;
  const wave = Math.sin(time * 9) * 0.3;
  const armsUp = mood === "happy" || mood === "hurt";
  const swing = Math.sin(stride) * 0.6;
  placed({ x: 15, y: bob - 59, turn: armsUp ? -0.9 + wave : mix(1.1 + swing, 0, aim) }, () => {
    limb("M0 0H12", STEEL, 6);
    box(9, -8, 22, 16, 5, team.shade, INK);
    box(28, -10, 7, 20, 3, STEEL, INK);
    if (!charge) return;
    oval(42, 0, 18 * charge, 18 * charge, `${team.glow}70`);
    oval(42, 0, 10 * charge, 10 * charge, "#fff");
  });
  drawLeg(8, stride ? stride + Math.PI : Math.PI, team);
  drawLeg(-10, stride || Math.PI, team);
  placed({ y: bob }, () => {
    const metal = gradient(-70, -28, team.body, team.shade);
    box(-20, -70, 40, 42, seat ? [5, 5, 12, 12] : 15, metal, INK);
    oval(3, -49, 11, 11, "#fff", INK, 2);
    placed({ x: 3, y: -48, flip: team.facing }, () => write(seat + 1, 0, 0, 16, { colour: INK }));
    placed({ x: -19, y: -60, turn: armsUp ? 3.9 - wave : 1.85 - swing }, () => {
      limb("M0 0H22", STEEL, 6);
      oval(24, 0, 7, 7, team.shade, INK);
      oval(0, 0, 7, 7, team.body, INK);
    });
    const droop = mood === "sad" ? 0.25 : 0;
    placed({ x: droop * 16, y: droop * 16 - 89, turn: droop }, () => drawHead(seat, mood, time));
  });
}

function drawSwimmer(seat, robot, time) {
  const y = WATERLINE + Math.sin(time * 2) * 3 + robot.sunk * 30;
  const turn = Math.sin(time * 1.5) * 0.1;
  placed({ x: robot.x, y, turn, flip: TEAMS[seat].facing, alpha: 1 - robot.sunk }, () => {
    oval(0, 9, 42, 11, "#e6fffd60");
    oval(0, 0, 28, 9, null, INK, 17);
    oval(0, 0, 28, 9, null, "#fff", 12);
    placed({ y: -17, size: 0.9 }, () => drawHead(seat, "sad", time));
    limb("M-28 0A28 9 0 0 0 28 0", "#fff", 12);
    shape("M-19 2V12M0 4V14M19 2V12", null, "#f0435f", 7);
  });
}

function drawRobot(seat, time) {
  const robot = scene.robots[seat];
  if (robot.swimming) return drawSwimmer(seat, robot, time);
  const { winner } = scene.data;
  const outcome = winner && (winner === seat + 1 ? "happy" : "sad");
  const mood = robot.mood ?? (outcome || ((time + seat * 1.7 + 1) % 4 < 0.13 ? "blink" : "calm"));
  const lift = robot.lift + (mood === "happy" ? Math.abs(Math.sin(time * 4.5)) * 30 : 0);
  if (Math.abs(robot.x - WIDTH / 2) < 430) oval(robot.x, GROUND, 23, 6, "#4a2a3a45");
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, WIDTH, WATERLINE);
  pen.clip();
  const { facing, glow } = TEAMS[seat];
  placed({ x: robot.x, y: GROUND - lift - 60, flip: facing, turn: robot.tilt }, () => {
    placed({ y: 60 }, () => drawBody(seat, robot, mood, time));
    placed({ alpha: robot.shield, size: 0.7 + 0.3 * robot.shield }, () => {
      oval(0, -6, 46, 76, `${glow}45`, "#ffffffb0", 2);
      shape("M22-73A46 76 0 0 1 22 61", null, glow, 7);
    });
  });
  return pen.restore();
}

// ---- Acting out a turn ----

function makeScene(data) {
  const robots = data.positions.map((cell) => ({
    ...AT_REST,
    x: cellX(cell),
    swimming: !onIsland(cell),
  }));
  const hands = [data.player1Tiles, data.player2Tiles].map((tiles) =>
    tiles.map((value) => ({ value, raised: 0, flip: 1 })),
  );
  return { data, robots, hands, caption: data.turnDescription, effects: new Set(), shake: 0 };
}

async function effect(stage, ms, draw) {
  const running = { draw, t: 0 };
  stage.effects.add(running);
  await tween(running, ms, { t: 1 }, (t) => t);
  stage.effects.delete(running);
}

function tween(thing, ms, goals, ease = smooth) {
  const start = { ...thing };
  return TEST_ARENA.animate(ms, (t) => {
    for (const key in goals) thing[key] = mix(start[key], goals[key], ease(t));
  });
}

function burst(stage, x, y, colour, words) {
  return effect(stage, 620, (t) => {
    placed({ x, y, size: 0.4 + Math.sqrt(t) * 1.2, alpha: 1.6 - t * 2.4 }, () => {
      const spikes = range(16).map((n) => {
        const [angle, reach] = [(n * Math.PI) / 8, n % 2 ? 12 : 24 + noise(n) * 18];
        return `${Math.cos(angle) * reach} ${Math.sin(angle) * reach}`;
      });
      shape(`M${spikes.join(" ")}Z`, "#fff", colour, 4);
    });
    if (!words) return;
    const across = Math.min(WIDTH - 120, Math.max(120, x));
    placed({ x: across, y: 236 - t * 26, size: clamp(0.5 + t * 5), alpha: 4 - t * 4 }, () =>
      write(words, 0, 0, 34, { colour, outline: true }),
    );
  });
}

function splash(stage, x) {
  return effect(stage, 900, (t) =>
    placed({ x, y: WATERLINE, alpha: 3 - t * 3 }, () => {
      oval(0, 0, 20 + t * 70, 5 + t * 16, null, "#fff", 5);
      const tall = -110 * hump(t * 1.2);
      const crown = `M-34 2Q-30 ${tall / 3}-46 ${tall * 0.7}Q-16 ${tall / 4} 0 ${tall}`;
      shape(`${crown}Q16 ${tall / 4} 46 ${tall * 0.7}Q30 ${tall / 3} 34 2Z`, "#dffcff");
      for (const n of range(26)) {
        const [across, size] = [(noise(n) - 0.5) * 190 * t, 2 + noise(n + 50) * 5];
        const height = (50 + noise(n + 30) * 130) * 4 * t * (1 - t);
        oval(across, -height, size, size * 1.2, n % 2 ? "#fff" : "#9eeaff");
      }
    }),
  );
}

async function walk(robot, cell) {
  const steps = Math.round(Math.abs(cellX(cell) - robot.x) / CELL_WIDTH);
  if (!steps) return;
  const stride = Math.sign(cellX(cell) - robot.x) * steps * 2 * Math.PI;
  await tween(robot, 220 + steps * 150, { x: cellX(cell), stride });
  robot.stride = 0;
}

async function fallIn(stage, robot) {
  robot.mood = "hurt";
  await tween(robot, 420, { lift: -230, tilt: robot.tilt - 0.7 }, (t) => t * t * t);
  const spray = splash(stage, robot.x);
  await TEST_ARENA.animate(400, () => Object.assign(robot, { swimming: true, sunk: 1 }));
  await Promise.all([spray, tween(robot, 500, { sunk: 0 })]);
}

async function knockBack(stage, robot, cell) {
  const from = robot.x;
  const cells = Math.abs(cellX(cell) - from) / CELL_WIDTH;
  robot.mood = "hurt";
  await TEST_ARENA.animate(480 + cells * 45, (t) => {
    robot.x = mix(from, cellX(cell), t);
    robot.lift = hump(t) * (36 + cells * 9);
    robot.tilt = cells > 4 ? -2 * Math.PI * smooth(t) : -0.7 * hump(t);
    stage.shake = Math.sin(t * 40) * 7 * clamp(1 - t * 2.5);
  });
  if (!onIsland(cell)) await fallIn(stage, robot);
}

function shoot(stage, seat) {
  const { facing, glow, body } = TEAMS[seat];
  const [gunner, target] = [stage.robots[seat], stage.robots[1 - seat]];
  const [from, to] = [gunner.x + facing * 46, target.x - facing * 14];
  return effect(stage, 190, (t) => {
    gunner.tilt = -0.16 * hump(t);
    placed({ x: mix(from, to, t), y: GROUND - 59, flip: facing }, () => {
      shape(`M0-13Q20 0 0 13L${-20 - 50 * t} 0Z`, `${body}c0`);
      oval(0, 0, 15, 11, "#fff", glow, 5);
    });
  });
}

async function attack(stage, { lastTurn, positions }) {
  const seat = lastTurn.player - 1;
  const [attacker, defender] = [stage.robots[seat], stage.robots[1 - seat]];
  const blocked = lastTurn.redrawn[1 - seat].length;
  const hits = lastTurn.tiles.length - blocked;
  const impact = [defender.x - TEAMS[seat].facing * 28, GROUND - 59];
  const afterglow = [];
  attacker.mood = "fierce";
  await Promise.all([
    tween(attacker, 340, { aim: 1, charge: 1 }),
    tween(defender, 340, { shield: blocked ? 1 : 0 }),
  ]);
  for (const shot of range(lastTurn.tiles.length)) {
    if (shot === blocked && blocked) await tween(defender, 160, { shield: 0 });
    await shoot(stage, seat);
    const verdict = hits ? `HIT${hits > 1 ? ` ×${hits}` : ""}!` : "BLOCKED!";
    const words = shot === lastTurn.tiles.length - 1 && verdict;
    afterglow.push(burst(stage, ...impact, shot < blocked ? "#9ff3ff" : GOLD, words));
  }
  afterglow.push(tween(attacker, 260, { aim: 0, charge: 0, tilt: 0 }));
  if (hits) {
    afterglow.push(knockBack(stage, defender, positions[1 - seat]));
    await TEST_ARENA.animate(260, () => {});
    await walk(attacker, positions[seat]);
  } else await tween(defender, 600, { shield: 0 }, (t) => t ** 4);
  await Promise.all(afterglow);
}

async function actOut(stage, data) {
  const { player, action, redrawn } = data.lastTurn;
  const [robot, cell] = [stage.robots[player - 1], data.positions[player - 1]];
  const dealt = [data.player1Tiles, data.player2Tiles];
  const spent = redrawn.flatMap((places, seat) =>
    places.map((place) => ({ tile: stage.hands[seat][place], value: dealt[seat][place] })),
  );
  const moveTiles = (ms, goals) => Promise.all(spent.map(({ tile }) => tween(tile, ms, goals)));
  stage.caption = data.turnDescription;
  moveTiles(160, { raised: 1 });
  if (action === "attack") await attack(stage, data);
  else if (action === "shuffle") {
    await TEST_ARENA.animate(480, (t) => {
      Object.assign(robot, { lift: 44 * hump(t), tilt: -2 * Math.PI * smooth(t) });
    });
  } else {
    await walk(robot, cell);
    if (!onIsland(cell)) await fallIn(stage, robot);
  }
  await moveTiles(110, { flip: 0 });
  for (const { tile, value } of spent) tile.value = value;
  await moveTiles(140, { flip: 1, raised: 0 });
}

// ---- Panels ----

const tileLeft = (seat, place) => TEAMS[seat].handLeft + place * 58;
const shuffleLeft = (seat) => tileLeft(seat, 5) + 2;

function drawTile({ value, raised, flip }, left, isPointedAt) {
  const lift = isPointedAt ? 1 : raised;
  placed({ x: left + 26, y: HAND_TOP + 31 - lift * 12, flip }, () => {
    box(-26, -27, 52, 62, 9, "#b9a184");
    box(-26, -31, 52, 60, 9, "#fff8e8", lift > 0.5 && GOLD, 5);
    const colour = TILE_COLOURS[value - 1];
    write(value, 0, -6, 34, { colour });
    for (const pip of range(value)) oval((pip - (value - 1) / 2) * 10, 19, 3, 3, colour);
  });
}

function drawSeat(seat, pointed) {
  const { body, facing, handLeft } = TEAMS[seat];
  const { nextPlayer, winner, shufflesLeft } = scene.data;
  const isNext = nextPlayer === seat + 1;
  const isAsked = TEST_ARENA.humanPlayer === seat + 1;
  const edge = isNext || winner === seat + 1 ? [body, 3.5] : ["#ffffff30", 1.5];
  box(seat ? 764 : 16, 16, 270, 62, 18, PANEL, ...edge);
  const x = seat ? 999 : 51;
  placed({ x, y: 52, size: 0.72, flip: facing }, () => drawHead(seat, "calm", 0));
  const align = seat ? "right" : "left";
  const note = isAsked ? "YOUR MOVE" : isNext ? "TO MOVE" : winner === seat + 1 && "WINNER";
  write(shortName(seat, 21, 190), x + facing * 32, 38, 21, { align });
  const role = [`PLAYER ${seat + 1}`, note].filter(Boolean).join(" · ");
  write(role, x + facing * 32, 62, 13, { align, colour: body });

  box(handLeft - 14, HAND_TOP - 12, 390, 88, 18, PANEL, ...edge);
  for (const [place, tile] of scene.hands[seat].entries()) {
    drawTile(tile, tileLeft(seat, place), isAsked && pointed?.places.includes(place));
  }
  const isLit = isAsked && pointed?.move === "shuffle";
  placed({ x: shuffleLeft(seat) + 36, y: HAND_TOP, alpha: shufflesLeft[seat] ? 1 : 0.4 }, () => {
    box(-36, 0, 72, 64, 10, isLit ? "#5147b8" : "#ffffff14", isAsked && GOLD, 2);
    const arrows = "M-13 11h6l13 14h7m-4-4 4 4-4 4M-13 25h6l13-14h7m-4-4 4 4-4 4";
    shape(arrows, null, "#fff", 2.2);
    write("Shuffle", 0, 40, 13);
    write(`${shufflesLeft[seat]} left`, 0, 55, 12, { colour: STEEL });
  });
}

function drawCaption(pointed) {
  const words = pointed?.label ?? scene.caption;
  const size = Math.min(18, (18 * 426) / measure(words, 18));
  const width = measure(words, size) + 32;
  box(525 - width / 2, 27, width, 40, 20, PANEL, pointed && GOLD, 2);
  write(words, 525, 48, size, { colour: pointed ? GOLD : "#fff" });
  const [one, two] = scene.data.positions;
  if (!onIsland(one) || !onIsland(two)) return;
  box(465, HAND_TOP - 2, 120, 68, 18, PANEL);
  write("DISTANCE", 525, HAND_TOP + 15, 13, { colour: STEEL });
  write(two - one, 525, HAND_TOP + 44, 34, { colour: two - one <= 4 ? GOLD : "#fff" });
}

function drawEnding(time) {
  const { winner } = scene.data;
  if (winner === undefined) return;
  for (const n of winner ? range(70) : []) {
    const y = ((noise(n + 80) * 560 + time * (50 + noise(n) * 70)) % 560) - 20;
    const x = noise(n + 300) * WIDTH + Math.sin(time * 2 + n) * 14;
    placed({ x, y, turn: n + time * 3, alpha: (540 - y) / 80 }, () =>
      box(-5, -2.5, 10, 5, 1, [GOLD, TEAMS[winner - 1].body, "#fff", "#ff7ab0"][n % 4]),
    );
  }
  const victor = winner && shortName(winner - 1, 58, 640);
  const headline = !winner ? "It's a draw" : victor === "You" ? "You win!" : `${victor} wins!`;
  placed({ x: 525, y: 160, turn: -0.03, size: 1 + 0.02 * Math.sin(time * 4) }, () =>
    write(headline, 0, 0, 58, { colour: GOLD, outline: true }),
  );
}

// ---- A person's move ----

/** Everything that can be clicked now: its area, its move, and how to show it. */
function targets(mustJump = false) {
  const seat = TEST_ARENA.humanPlayer - 1;
  if (seat < 0 || !scene) return [];
  const { positions, shufflesLeft } = scene.data;
  const hand = scene.hands[seat].map((tile) => tile.value);
  const distance = positions[1] - positions[0];
  const holding = (value) => range(5).filter((place) => hand[place] === value);
  const cellArea = (cell) => [cellX(cell) - CELL_WIDTH / 2, 286, CELL_WIDTH, 240];
  const found = [];
  for (const tile of [1, 2, 3, 4].filter((value) => hand.includes(value))) {
    const places = holding(tile);
    const step = (word, verb, cell) => ({
      move: `${word};${tile}`,
      cell,
      places: places.slice(0, 1),
      badge: tile,
      label: `${verb} ${tile}${onIsland(cell) ? "" : ": into the sea, and you lose!"}`,
    });
    const fire = (count) => ({
      move: `attack;${String(tile).repeat(count)}`,
      cell: positions[1 - seat],
      places: places.slice(0, count),
      label: `Attack with ${count} tile${count > 1 ? "s" : ""}`,
    });
    const reach = TEAMS[seat].facing * tile;
    const back = step("retreat", "Retreat", positions[seat] - reach);
    const ahead = tile < distance && step("move", "Move forward", positions[seat] + reach);
    const strike = tile === distance && fire(places.length);
    // The sea is offered only as a last resort, so that no stray click loses the game.
    const options = [ahead, strike, (mustJump || onIsland(back.cell)) && back].filter(Boolean);
    for (const option of options) found.push({ ...option, area: cellArea(option.cell), pad: true });
    for (const place of options.length ? places : []) {
      found.push({ ...options[0], area: [tileLeft(seat, place), HAND_TOP - 12, 54, 78] });
    }
    for (const extra of strike ? range(places.length) : []) {
      const middle = Math.min(920, Math.max(130, cellX(strike.cell)));
      const left = middle + (extra - places.length / 2) * 48 + 2;
      found.push({ ...fire(extra + 1), area: [left, 232, 44, 36], button: `×${extra + 1}` });
    }
  }
  if (shufflesLeft[seat]) {
    const area = [shuffleLeft(seat), HAND_TOP, 72, 64];
    found.push({ move: "shuffle", places: range(5), label: "Swap all five tiles", area });
  }
  return found.length || mustJump ? found : targets(true);
}

function targetAt(point, among = targets()) {
  const holds = ([x, y, width, height]) =>
    point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  return point && among.find((target) => holds(target.area));
}

function drawTargets(all, pointed, time) {
  for (const { move, cell, badge } of all.filter((target) => target.pad)) {
    const isLit = move === pointed?.move;
    const colour = !badge ? "#ff5470" : move.startsWith("move") ? "#5cf0a5" : "#c9b8ff";
    shape(slab(cell), isLit ? "#fff" : colour, INK, 2.5);
    const beam = gradient(310, 410, `${colour}00`, colour + (isLit ? "e0" : "70"));
    box(cellX(cell) - 23, 310, 46, 100, 0, beam);
    if (!badge) continue;
    const flip = Math.sign(cell - scene.data.positions[TEST_ARENA.humanPlayer - 1]);
    const y = 366 + 3 * Math.sin(time * 4 + cell);
    placed({ x: cellX(cell), y, size: isLit ? 1.25 : 1 }, () => {
      placed({ flip }, () => shape("M-18-14H8L21 0 8 14H-18Z", isLit ? "#fff" : colour, INK));
      write(badge, -2 * flip, 1, 19, { colour: INK });
    });
  }
}

function drawAttackButtons(all, pointed, time) {
  const buttons = all.filter((target) => target.button);
  for (const { move, area, button } of buttons) {
    box(...area, 10, move === pointed?.move ? GOLD : "#ff8496", INK);
    write(button, area[0] + 22, area[1] + 19, 19, { colour: INK });
  }
  if (!buttons.length) return;
  write("ATTACK", buttons[0].area[0] + buttons.length * 24 - 2, 216, 17, { outline: true });
  placed({ x: cellX(buttons[0].cell), y: 356, turn: time }, () => {
    limb(
      "M30 0A30 30 0 0 0-30 0A30 30 0 0 0 30 0M22 0H38M-22 0H-38M0 22V38M0-22V-38",
      "#ff5470",
      3,
    );
  });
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
  if (target) TEST_ARENA.sendMove(target.move);
});

// ---- What the player calls ----

function show(data) {
  scene = makeScene(data);
  const seats = [data.player1Tiles, data.player2Tiles].map((tiles, seat) => {
    const cell = data.positions[seat];
    const place = onIsland(cell) ? `on cell ${cell}` : "in the sea";
    return `Player ${seat + 1} is ${place}, with tiles ${tiles.join(" ")}.`;
  });
  canvas.setAttribute("aria-label", [...seats, data.turnDescription].join(" "));
}

/** The original system's game data has only the tiles and the description. */
const completed = (data, positions = [0, 14]) => ({ positions, shufflesLeft: [20, 20], ...data });

window.GAME = {
  resetGameboard(done) {
    scene = null;
    done();
  },

  async processGameData(_messageType, data) {
    const stage = scene;
    if (stage && data.lastTurn) await actOut(stage, data);
    // Another match may have begun meanwhile.
    if (scene === stage) show(completed(data, stage?.data.positions));
  },

  // Only for the original system's states, which tell of movement in their events alone.
  async processAnimatableEvent({ event, data: { player, endPosition } }) {
    const [stage, seat] = [scene, player === "player1" ? 0 : 1];
    const { positions, lastTurn } = stage.data;
    if (lastTurn) return;
    if (event.endsWith("Attack")) await shoot(stage, seat);
    else if (event === "fallback") await knockBack(stage, stage.robots[seat], endPosition);
    else await walk(stage.robots[seat], endPosition);
    if (event === "defendedAttack" || scene !== stage) return;
    show({ ...stage.data, positions: positions.with(seat, endPosition) });
  },

  showState({ gameData, debugData }) {
    const island = debugData?.board?.split(";")[2];
    const seen = island && [island.indexOf("1"), island.includes("2") ? island.indexOf("2") : 17];
    const isStart = gameData.turnDescription === "The game has started";
    show(completed(gameData, isStart ? undefined : (seen ?? scene?.data.positions)));
  },

  drawBoard() {
    const time = TEST_ARENA.reducedMotion ? 0 : performance.now() / 1000;
    const all = targets();
    const pointed = targetAt(pointer, all);
    canvas.style.cursor = pointed ? "pointer" : "";
    placed({ size: TEST_ARENA.scale }, () => {
      Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
      drawSkyAndSea();
      placed({ x: scene?.shake }, () => {
        drawWeather(time);
        drawPalm(190, 1.1, -1, time);
        drawPalm(236, 0.75, 1, time);
        drawPalm(846, 1, 1, time);
        drawIsland();
      });
      if (!scene) return;
      drawTargets(all, pointed, time);
      for (const seat of scene.data.nextPlayer === 1 ? [1, 0] : [0, 1]) drawRobot(seat, time);
      drawAttackButtons(all, pointed, time);
      for (const { draw, t } of scene.effects) draw(t);
      drawEnding(time);
      for (const seat of [0, 1]) drawSeat(seat, pointed);
      drawCaption(pointed);
    });
  },

  setHumanInputElements() {
    const field = Object.assign(document.createElement("input"), {
      id: "typedMove",
      type: "text",
      placeholder: "Click a tile or a cell, or type move;3",
      title: "move;3 or retreat;1 or attack;22 or shuffle",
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
