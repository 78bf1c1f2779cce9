// Save the Island, drawn in a space of 1050 x 650.
(() => {
  const CELLS = 15;
  const CELL_WIDTH = 56;
  const GROUND = 392;
  const WATER = 470;
  const TURN = 2 * Math.PI;
  const PAINT = [
    { light: "#8fe3ff", main: "#22a7f0", dark: "#0d5c9c", glow: "#c9f6ff" },
    { light: "#ffc48a", main: "#ff7a2f", dark: "#a83a10", glow: "#fff0b8" },
  ];
  const INK = "#14183a";
  const pen = TEST_ARENA.context;

  let data = null;
  let robots = [];
  let bolts = [];
  let bursts = [];
  let freshTiles = 1;
  let pointer = null;

  const mix = (from, to, t) => from + (to - from) * t;
  const cellX = (cell) => 525 + (cell - 7) * CELL_WIDTH;
  const onIsland = (cell) => cell >= 0 && cell < CELLS;
  const restingCell = (position) =>
    Math.max(-1.35, Math.min(15.35, position * (position < 0 ? 2 : 1)));
  const hand = (seat) => [data.player1Tiles, data.player2Tiles][seat];
  const facing = (seat) => (seat ? -1 : 1);
  const tileBox = (seat, place) => [(seat ? 686 : 36) + place * 67, 560, 60, 68];
  const seconds = () => (TEST_ARENA.reducedMotion ? 0 : performance.now() / 1000);

  // Brushes

  function fill(colour, trace, outline = 0) {
    pen.beginPath();
    trace();
    pen.fillStyle = colour;
    pen.fill();
    if (!outline) return;
    Object.assign(pen, { lineWidth: outline, strokeStyle: INK, lineJoin: "round" });
    pen.stroke();
  }
  const box = (colour, x, y, width, height, radius, outline) =>
    fill(colour, () => pen.roundRect(x, y, width, height, radius), outline);
  const oval = (colour, x, y, across, down = across, outline = 0) =>
    fill(colour, () => pen.ellipse(x, y, across, down, 0, 0, TURN), outline);
  const shape = (colour, path, outline) => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
    if (outline) line(INK, outline, path);
  };

  function line(colour, width, path) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
    pen.stroke(new Path2D(path));
  }

  function fade(top, bottom, ...colours) {
    const gradient = pen.createLinearGradient(0, top, 0, bottom);
    for (const [index, colour] of colours.entries()) {
      gradient.addColorStop(index / (colours.length - 1), colour);
    }
    return gradient;
  }

  function write(text, x, y, size, colour, align = "center", room = 1000) {
    pen.font = `800 ${size}px system-ui, sans-serif`;
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  }

  function placed(x, y, draw, { across = 1, size = 1, tilt = 0, alpha = 1 } = {}) {
    pen.save();
    pen.translate(x, y);
    pen.scale(across * size, size);
    pen.rotate(tilt);
    pen.globalAlpha *= alpha;
    draw();
    pen.restore();
  }

  // Scenery

  function drawSky(time) {
    box(fade(0, 340, "#2b2a7a", "#8a4fb0", "#ff8f7a", "#ffd98a"), 0, 0, 1050, 340, 0);
    for (const radius of [170, 130, 98]) oval("#fff2c022", 525, 300, radius);
    oval(fade(225, 340, "#fffbe0", "#ffc861"), 525, 300, 72);
    for (const [index, y] of [130, 200, 165, 245].entries()) {
      const x = ((index * 330 + time * (5 + index * 2)) % 1350) - 150;
      const cloud =
        "M-90 0a24 22 0 0 1 30-26a40 36 0 0 1 74-10a28 24 0 0 1 44 12a22 18 0 0 1 30 24z";
      placed(x, y, () => shape("#ffe3ec", cloud), { size: 1.1 - index * 0.16, alpha: 0.4 });
    }
    shape(
      "#7a4c9e",
      "M-10 338l70-52 36 20 58-62 62 64 30-12 70 42zM770 338l70-38 40 12 66-70 24 4 90 92z",
    );
    shape("#5a3d8f", "M-10 338l40-22 70 10 50-20 90 32zM860 338l80-30 50 14 70-22v38z");
  }

  function drawFarSea(time) {
    box(fade(336, WATER + 20, "#e58a94", "#5470c4", "#1f74b8"), 0, 336, 1050, 160, 0);
    for (let row = 0; row < 5; row++) {
      const reach = 75 - row * 9 + Math.sin(time * 1.5 + row * 2) * 10;
      box("#fff0b088", 525 - reach, 340 + row * 9, reach * 2, 3, 2);
    }
  }

  function drawWave(colour, level, height, phase) {
    fill(colour, () => {
      pen.moveTo(0, 650);
      for (let x = 0; x <= 1050; x += 15) pen.lineTo(x, level + Math.sin(x / 42 + phase) * height);
      pen.lineTo(1050, 650);
    });
  }

  function drawPalm(x, across, time) {
    const drawLeaves = () => {
      for (const tilt of [-2.9, -2.2, -1.3, -0.5, 0.25]) {
        const sway = Math.sin(time * 1.3 + tilt * 2) * 0.06;
        const leaf = () =>
          shape(tilt < -1.5 ? "#1d7a5c" : "#2aa06c", "M0 0q36-26 76 10q-38-10-76-10");
        placed(18, -150, leaf, { tilt: tilt + sway });
      }
      oval("#5b3423", 14, -143, 7);
      oval("#6e4129", 25, -144, 7);
    };
    const draw = () => {
      shape("#7c4d3a", "M-8 0q-2-90 22-150h9q-18 64-14 150z");
      drawLeaves();
    };
    placed(x, GROUND - 12, draw, { across });
  }

  function drawIsland(time) {
    drawPalm(225, -1, time);
    drawPalm(835, 1, time);
    const rock = "M104 400h842l-6 34 16 28-14 50H108l-12-46 16-30z";
    shape(fade(400, 500, "#9a6248", "#4d3552"), rock, 3);
    for (let stone = 0; stone < 21; stone++) {
      const [x, y] = [132 + stone * 39, 440 + ((stone * 7) % 4) * 7];
      oval(stone % 2 ? "#00000020" : "#ffffff14", x, y, 13 + (stone % 3) * 4, 6);
    }
    box(fade(376, 424, "#8fe06a", "#2f9e58"), 98, GROUND - 16, 854, 46, 16, 3);
    for (let cell = 0; cell < CELLS; cell++) {
      const x = cellX(cell) - 25;
      const isEdge = cell === 0 || cell === CELLS - 1;
      box("#b98a55", x, GROUND - 4, 50, 26, 7);
      box(isEdge ? "#ffb3a0" : cell % 2 ? "#f3d795" : "#ffe9b4", x, GROUND - 9, 50, 25, 7);
      write(cell, x + 25, GROUND + 7, 13, "#7a5428");
    }
  }

  // Robots

  function drawLeg(paint, x, swing) {
    const draw = () => {
      box("#4a5078", -5, 0, 10, 22, 4, 2.5);
      box(paint.dark, -8, 17, 21, 11, [7, 8, 2, 2], 2.5);
    };
    placed(x, -28, draw, { tilt: swing });
  }

  function drawHead(seat, robot, time) {
    const paint = PAINT[seat];
    if (seat) {
      shape("#ffe27a", "M-17-34l-8-19 17 13zM17-34l8-19-17 13z", 2.5);
    } else {
      line(INK, 3, "M-4-38l-4-13");
      oval("#ffe27a", -8, -54, 5, 5, 2.5);
    }
    box(fade(-40, 0, paint.light, paint.main), -24, -40, 48, 39, seat ? 9 : 18, 3);
    box(INK, -14, -30, 35, 19, 9);
    oval(paint.dark, -22, -19, 5, 8, 2.5);
    const isBlinking = (time + seat * 1.7) % 4 > 3.87;
    for (const x of [-3, 12]) {
      if (robot.hurt || robot.sunk) line(paint.glow, 2.5, `M${x - 3} -24l6 7m0-7l-6 7`);
      else if (data.winner === seat + 1) line(paint.glow, 3, `M${x - 4} -18q4-9 8 0`);
      else oval(paint.glow, x, -20, 3.6, isBlinking ? 0.8 : 5.5);
    }
  }

  function drawBody(seat, robot, time) {
    const paint = PAINT[seat];
    const swing = Math.sin(robot.stride * TURN) * 0.6;
    const cheer = data.winner === seat + 1 ? -2.5 + Math.sin(time * 9) * 0.3 : 0;
    const arm = () => {
      box("#4a5078", -4, 0, 8, 16, 4, 2.5);
      box(paint.dark, -8, 12, 16, 21, 5, 2.5);
      box(robot.aim ? paint.glow : paint.light, -6, 29, 12, 6, 2, 2);
    };
    pen.translate(0, Math.sin(time * 3 + seat * 2) * 1.2);
    placed(17, -58, arm, { tilt: cheer || swing - 0.25 - robot.aim * 1.3 });
    drawLeg(paint, 8, -swing);
    drawLeg(paint, -9, swing);
    box(fade(-66, -24, paint.light, paint.main), -21, -66, 42, 42, 11, 3);
    oval(INK, 4, -45, 11);
    placed(4, -44, () => write(seat + 1, 0, 0, 15, paint.glow), { across: facing(seat) });
    placed(-19, -58, arm, { tilt: -cheer || 0.2 - swing });
    placed(0, -66, () => drawHead(seat, robot, time));
  }

  function drawRobot(seat, time) {
    const robot = robots[seat];
    const x = cellX(robot.cell);
    const hop = data.winner === seat + 1 ? Math.abs(Math.sin(time * 4.5)) * 22 : 0;
    const bob = robot.sunk * Math.sin(time * 2) * 4;
    const y = GROUND - robot.lift - hop + robot.sunk * 142 + bob;
    if (onIsland(Math.round(robot.cell))) oval("#00000030", x, GROUND, 23, 5);
    const tilt = robot.tilt - robot.sunk * 0.25;
    placed(x, y, () => drawBody(seat, robot, time), { across: facing(seat), tilt, size: 1.05 });
    if (!robot.shield) return;
    const drawShield = () => {
      shape("#9ff7ff55", "M14-128q52 62 0 128q22-64 0-128");
      line("#e6fdff", 5, "M14-128q52 62 0 128");
    };
    placed(x, GROUND, drawShield, { across: facing(seat), alpha: robot.shield });
  }

  function drawEffects() {
    for (const { x, y, seat } of bolts) {
      oval(`${PAINT[seat].main}88`, x - facing(seat) * 12, y, 28, 11);
      oval(PAINT[seat].glow, x, y, 14, 7);
    }
    for (const { x, y, t, colour, word, fall } of bursts) {
      const draw = () => {
        for (let spark = 0; spark < 16; spark++) {
          const angle = fall ? -0.6 - spark * 0.13 : spark * 0.39;
          const reach = t * (fall ? 150 : 50) * (1 + (spark % 3) * 0.35);
          const drop = fall ? t * t * 130 : 0;
          oval(
            colour,
            Math.cos(angle) * reach * (fall ? 0.5 : 1),
            Math.sin(angle) * reach + drop,
            9 - t * 6,
          );
        }
        write(word, 2, -92 - t * 26, 28, INK);
        write(word, 0, -95 - t * 26, 28, colour);
      };
      placed(x, y, draw, { alpha: Math.min(1, 3 - 3 * t) });
    }
  }

  // Names, tiles and the caption

  function drawHand(seat, hovered) {
    const paint = PAINT[seat];
    const isNext = data.nextPlayer === seat + 1;
    const [left] = tileBox(seat, 0);
    box("#0b1240c0", left - 14, 516, 356, 124, 16);
    if (isNext) line(paint.light, 3, `M${left + 2} 516h324`);
    const name = TEST_ARENA.playerNames[seat];
    const shown = name.length > 18 ? `${name.slice(0, 17)}…` : name;
    write(`${isNext ? "▶ " : ""}${seat + 1} · ${shown}`, left, 539, 20, paint.light, "left", 215);
    write(`${data.shufflesLeft[seat]} shuffles`, left + 328, 540, 14, "#c5cdf5", "right");
    for (const [place, tile] of hand(seat).entries()) {
      const [x, y, width, height] = tileBox(seat, place);
      const isRaised = TEST_ARENA.humanPlayer === seat + 1 && hovered?.tile === tile;
      const draw = () => {
        box(paint.dark, -width / 2, -height / 2 + 5, width, height - 3, 11);
        box(isRaised ? "#ffe27a" : "#fffaf0", -width / 2, -height / 2, width, height - 5, 11);
        write(tile, 0, -9, 36, INK);
        for (let pip = 0; pip < tile; pip++) oval(paint.main, (pip - (tile - 1) / 2) * 11, 19, 4);
      };
      const size = data.mover === seat + 1 ? mix(0.75, 1, freshTiles) : 1;
      placed(x + width / 2, y + height / 2 - (isRaised ? 7 : 0), draw, { size });
    }
  }

  function drawCaption(hovered) {
    const { winner, positions, turnDescription } = data;
    const text = hovered ? `Click to ${hovered.label}` : turnDescription;
    pen.font = "800 25px system-ui, sans-serif";
    const width = Math.min(1010, pen.measureText(text).width + 56);
    box("#0b1240b8", 525 - width / 2, 20, width, 52, 26);
    write(text, 525, 47, 25, winner ? "#ffe27a" : "white", "center", 970);
    if (!positions.every(onIsland)) return;
    box("#0b1240c0", 463, 546, 124, 82, 16);
    write("DISTANCE", 525, 566, 14, "#c5cdf5");
    write(positions[1] - positions[0], 525, 601, 40, "white");
  }

  function drawConfetti(time) {
    for (let piece = 0; piece < 44; piece++) {
      const x = ((piece * 193) % 1050) + Math.sin(time * 2 + piece) * 16;
      const y = (piece * 71 + time * (70 + (piece % 5) * 18)) % 470;
      const draw = () => box(`hsl(${piece * 47} 95% 68%)`, -6, -3, 12, 6, 1);
      placed(x, y, draw, { tilt: time * 3 + piece });
    }
  }

  // A person's move

  /** Everything that can be clicked now, each with its `area` and its `move`. */
  function targets() {
    if (!data || !TEST_ARENA.humanPlayer) return [];
    const seat = TEST_ARENA.humanPlayer - 1;
    const [tiles, here] = [hand(seat), data.positions[seat]];
    const distance = data.positions[1] - data.positions[0];
    const cells = [];
    for (const tile of new Set(tiles)) {
      const [ahead, behind] = [here + tile * facing(seat), here - tile * facing(seat)];
      const volley = tiles.filter((held) => held === tile).join("");
      if (tile === distance) {
        const label = `attack with ${volley.length} × ${tile}`;
        cells.push({ tile, cell: ahead, move: `attack;${volley}`, label, mark: "FIRE" });
      } else if (tile < distance) {
        const label = `move forward ${tile}`;
        cells.push({ tile, cell: ahead, move: `move;${tile}`, label, mark: `+${tile}` });
      }
      if (onIsland(behind)) {
        const label = `retreat ${tile}`;
        cells.push({ tile, cell: behind, move: `retreat;${tile}`, label, mark: `−${tile}` });
      }
    }
    // A tile does the boldest thing that it can, which is the first of its cells.
    const fromTiles = tiles.flatMap((tile, place) => {
      const first = cells.find((target) => target.tile === tile);
      return first ? [{ ...first, mark: null, area: tileBox(seat, place) }] : [];
    });
    const areaOf = ({ cell }) => [cellX(cell) - CELL_WIDTH / 2, GROUND - 170, CELL_WIDTH, 205];
    return [...cells.map((target) => ({ ...target, area: areaOf(target) })), ...fromTiles];
  }

  function targetAtPointer() {
    const holds = ([x, y, width, height]) =>
      pointer.x >= x && pointer.x < x + width && pointer.y >= y && pointer.y < y + height;
    return pointer && targets().find(({ area }) => holds(area));
  }

  function drawTargets(hovered, time) {
    for (const { cell, move, mark } of targets().filter((target) => target.mark)) {
      const isAttack = mark === "FIRE";
      const colour = hovered?.move === move ? "#ffe27a" : isAttack ? "#ff8b9e" : "white";
      const draw = () => {
        shape(colour, "M-17-15h34q8 0 8 8v14q0 8-8 8h-9l-8 10-8-10h-9q-8 0-8-8v-14q0-8 8-8z", 2.5);
        write(mark, 0, 1, isAttack ? 16 : 19, INK, "center", 42);
      };
      placed(cellX(cell), GROUND - (isAttack ? 158 : 40) + Math.sin(time * 5) * 3, draw);
    }
  }

  function track(event) {
    pointer = { x: event.offsetX / TEST_ARENA.scale, y: event.offsetY / TEST_ARENA.scale };
  }

  TEST_ARENA.canvas.addEventListener("pointermove", track);
  TEST_ARENA.canvas.addEventListener("pointerleave", () => {
    pointer = null;
  });
  TEST_ARENA.canvas.addEventListener("click", (event) => {
    track(event);
    const target = targetAtPointer();
    if (target) TEST_ARENA.sendMove(target.move);
  });

  // Animation

  async function burst(x, y, colour, word, fall = false) {
    const effect = { x, y, t: 0, colour, word, fall };
    bursts.push(effect);
    await TEST_ARENA.animate(fall ? 800 : 480, (t) => {
      effect.t = t;
    });
    bursts = bursts.filter((other) => other !== effect);
  }

  async function travel(seat, position, { thrown = false } = {}) {
    const robot = robots[seat];
    const [from, to] = [robot.cell, restingCell(position)];
    const steps = Math.round(Math.abs(to - from));
    if (!steps) return;
    await TEST_ARENA.animate(thrown ? 560 : 140 + steps * 130, (t) => {
      robot.cell = mix(from, to, t);
      robot.stride = thrown ? 0 : (t * steps) % 1;
      robot.lift = thrown ? 4 * t * (1 - t) * 80 : Math.abs(Math.sin(t * steps * Math.PI)) * 7;
      robot.tilt = thrown ? -Math.sin(t * Math.PI) * 0.7 : 0;
    });
    Object.assign(robot, { cell: to, lift: 0, tilt: 0, hurt: false });
    if (onIsland(position)) return;
    await TEST_ARENA.animate(380, (t) => {
      robot.sunk = t * t;
    });
    await burst(cellX(to) + facing(seat) * 10, WATER, "#e6fdff", "SPLASH!", true);
  }

  async function fire(seat) {
    const [attacker, defender] = [robots[seat], robots[1 - seat]];
    const { fired, blocked } = data.clash;
    const from = cellX(attacker.cell) + facing(seat) * 34;
    const to = cellX(defender.cell) - facing(seat) * 22;
    await TEST_ARENA.animate(200, (t) => {
      attacker.aim = t;
      defender.shield = blocked ? t : 0;
    });
    for (let shot = 0; shot < fired; shot++) {
      if (shot === blocked) defender.shield = 0;
      await TEST_ARENA.animate(240, (t) => {
        bolts = [{ x: mix(from, to, t), y: GROUND - 60, seat }];
      });
      bolts = [];
      defender.hurt = shot >= blocked;
      const [colour, word] = defender.hurt ? ["#ffe27a", "HIT!"] : ["#c9f6ff", "BLOCK"];
      const impact = burst(to, GROUND - 60, colour, word);
      if (shot === blocked - 1 || shot === fired - 1) await impact;
    }
    attacker.aim = defender.shield = 0;
  }

  function show(gameData) {
    data = gameData;
    [bolts, bursts, freshTiles] = [[], [], 1];
    const pose = { lift: 0, tilt: 0, stride: 0, aim: 0, shield: 0, hurt: false };
    robots = data.positions.map((position) => ({
      ...pose,
      cell: restingCell(position),
      sunk: onIsland(position) ? 0 : 1,
    }));
  }

  GAME = {
    showState: (state) => show(state.gameData),

    resetGameboard(done) {
      data = null;
      done();
    },

    async processGameData(messageType, gameData) {
      if (messageType !== "midGameState" || !data) return show(gameData);
      data = gameData;
      return TEST_ARENA.animate(140, (t) => {
        freshTiles = t;
      });
    },

    async processAnimatableEvent({ event, data: { player, endPosition } }) {
      const seat = player === "player1" ? 0 : 1;
      if (event.endsWith("Attack")) await fire(seat);
      // An attacker fires from where it stands, and steps up as the defender flies back.
      else if (event === "move" && !data.clash) await travel(seat, endPosition);
      else if (event === "fallback") {
        const flight = travel(seat, endPosition, { thrown: true });
        await Promise.all([flight, travel(1 - seat, data.positions[1 - seat])]);
      }
    },

    drawBoard() {
      const time = seconds();
      const hovered = targetAtPointer();
      TEST_ARENA.canvas.style.cursor = hovered ? "pointer" : "";
      const draw = () => {
        drawSky(time);
        drawFarSea(time);
        drawWave("#1f86c9", WATER - 26, 4, -time * 1.1);
        drawIsland(time);
        if (data) for (const seat of [0, 1]) drawRobot(seat, time);
        drawWave("#d9f7ffcc", WATER + 2, 6, time * 1.6);
        drawWave(fade(WATER, 650, "#27a9d9", "#12408f"), WATER + 8, 6, time * 1.6 + 0.3);
        drawWave("#0f3c8c55", WATER + 70, 7, 2 - time);
        if (!data) return;
        drawEffects();
        drawTargets(hovered, time);
        if (data.winner) drawConfetti(time);
        for (const seat of [0, 1]) drawHand(seat, hovered);
        drawCaption(hovered);
      };
      placed(0, 0, draw, { size: TEST_ARENA.scale });
    },

    // The player adds a box for a typed move.
    setHumanInputElements() {
      const shuffle = document.createElement("button");
      Object.assign(shuffle, { type: "button", textContent: "Shuffle" });
      shuffle.disabled = data.shufflesLeft[TEST_ARENA.humanPlayer - 1] === 0;
      shuffle.addEventListener("click", () => TEST_ARENA.sendMove("shuffle"));
      document.getElementById("humanInputElements").append(shuffle);
    },
  };
})();
