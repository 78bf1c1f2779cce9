// What bots draw with @cell, @text, @line and @plot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openModule, openPlayer } from "./player.mjs";
import { final, initial, refusal, result, round, seatTurn, table, upTo } from "./streams.mjs";

/** Cells of 100, with (0, 0) at 200, 100. */
const GRID = `import { defineGame, makeGrid } from "botbattle";
  defineGame({ scene: () => ({ grid: makeGrid(4, 4, [200, 100, 400, 400]) }), draw() {} });`;

/** Each turn is the logs of seats 1 and 2. */
const logging = (...turns) => [
  table(2),
  initial(),
  ...turns.map((logs, at) =>
    round(
      at + 1,
      logs.map((stderr, seat) => seatTurn(at + 1, seat + 1, { stderr })),
    ),
  ),
  final(),
  result({ turns: turns.length }),
];

async function watching(messages, opening = openModule(GRID)) {
  const player = await opening;
  await player.hurryThrough(messages);
  await player.seek(1);
  player.click("#bb-tab-turn");
  return player;
}

const all = (player, selector) => [...player.window.document.querySelectorAll(selector)];
const words = (player) => player.texts("#bb-overlay text");

test("a turn's drawings lie on its cells, and leave the log to its other lines", async () => {
  const log = ["@text 1 2 <b>hi</b>  you", "plain", " @line 0 0 3 0.5 #f00", "@cell 2 1 red"];
  const player = await watching(logging([log, ["@cell -1 4"]], [["@text 0 0 next"], []]));
  const [cell, rivals, line, text] = all(player, "#bb-overlay > *");
  const numbers = (shape, ...names) => names.map((name) => Number(shape.getAttribute(name)));
  assert.deepEqual(numbers(cell, "x", "y", "width"), [407, 207, 86]);
  assert.equal(cell.style.getPropertyValue("--bb-paint"), "red");
  assert.deepEqual(numbers(rivals, "x", "y", "data-seat"), [107, 507, 2]);
  assert.match(line.lastChild.getAttribute("d"), /^M250 150L550 200M/);
  assert.deepEqual(numbers(text, "x", "y"), [350, 350]);
  assert.deepEqual([text.textContent, text.children.length], ["<b>hi</b> you", 0]);
  assert.deepEqual(player.lines("stderr"), ['Player 1: "plain"']);
  assert.equal(player.text("#bb-turn-log"), "plain");
  assert.equal(player.text("#bb-turn-drawings summary"), "3 drawings");

  player.click("#bb-before-move");
  assert.deepEqual(words(player), ["next"]);
  player.click("#bb-before-move");
  await player.seek(0);
  assert.deepEqual(all(player, "#bb-overlay > *"), []);
});

test("a line that does not parse stays in the log, and shows no panel", async () => {
  const log = [
    ...["@cell 1", "@cell a b", "@cell 1 1 redd", "@cell 1 1 url(x)", "@cell 1 1 red 2"],
    ...["@cell 1e999 0", "@text 1 1", "@line 1 1 2", "@plot 3", "@plot x nan", "@plot x 0x10"],
    ...["@cells 1 1", "see @cell 1 1", `@text 1 1 ${"x".repeat(500)}`],
  ];
  const player = await watching(logging([log, []]));
  assert.equal(player.text("#bb-turn-log"), log.join("\n"));
  assert(!player.isShown("#bb-drawings"));
});

test("a seat's switch hides its drawings and its plots, in the next match too", async () => {
  const messages = logging([
    ["@text 0 0 one", "@plot mine 1"],
    ["@text 1 1 two", "@plot theirs 2"],
  ]);
  const player = await watching(messages);
  player.click("#bb-drawing-seats [data-seat='1']");
  assert.deepEqual(words(player), ["two"]);
  await player.hurryThrough(messages);
  assert.deepEqual(words(player), ["two"]);
  assert.deepEqual(player.texts("#bb-plots figure:not([hidden]) b"), ["theirs"]);
  player.click("#bb-drawing-seats [data-seat='1']");
  assert.deepEqual(words(player), ["one", "two"]);

  await player.hurryThrough(logging([["quiet"], []]));
  assert.deepEqual([words(player), player.isShown("#bb-drawings")], [[], false]);
});

test("a plot follows the turn, and a click on it seeks", async () => {
  const turns = upTo(10).map((n) => [["@plot free cells 0", `@plot free cells ${n * 1.5}`], []]);
  turns[4][1] = ["@plot free cells -1e3"];
  const player = await watching(logging(...turns), openPlayer());
  assert.deepEqual(player.texts("#bb-plots :is(b, .bb-values span, small)"), [
    "free cells",
    "1.5",
    "–",
    "-1,000 to 15",
  ]);
  player.click("#bb-plots svg", [1050 * 0.75, 20]);
  await player.untilTurn(8);
  assert.deepEqual(player.texts("#bb-plots .bb-values span"), ["12", "-1,000"]);
  assert.equal(player.text("#bb-turn-title"), "Turn 8: p1");
});

test("too many drawings, plots and letters are cut off, and it says so", async () => {
  const plots = upTo(9).map((n) => `@plot p${n} 1`);
  const log = [...plots, `@text 0 0 ${"😀".repeat(60)}`, ...Array(992).fill("@cell 1 1")];
  const player = await watching(logging([log, ["@cell 9 9"]]));
  assert.equal(all(player, "#bb-overlay rect").length, 990);
  assert.equal(all(player, "#bb-plots figure").length, 8);
  assert.deepEqual(words(player), [`${"😀".repeat(39)}…`]);
  assert.equal(player.text("#bb-turn-log"), "@cell 1 1\n@cell 1 1");
  assert.match(player.text("#bb-drawings-note"), /no place for “@cell 9 9”.*1,000.*8 plots/);
});

test("a game with no cells says so, and does not blame the drawing", async () => {
  const gridless = 'import { defineGame } from "botbattle"; defineGame({ draw() {} });';
  for (const open of [openPlayer, () => openPlayer("GAME = {};"), () => openModule(gridless)]) {
    const player = await watching(logging([["@cell 0 0", "@plot odds 0.123456"], []]), open());
    assert.match(player.text("#bb-drawings-note"), /no cells to draw on, so only @plot/);
    assert.equal(player.text("#bb-plots .bb-values"), "0.1235");
    assert.equal(player.find("#bb-plots [data-seat][d]").getAttribute("stroke-width"), "7");
  }
});

test("a classic script says where its cells are, and a crash keeps its drawings", async () => {
  const crash = refusal(2, "No move.", seatTurn(2, 1, { move: null, stderr: ["@text 3 0 last"] }));
  const messages = logging([["@text 1 0 first"], []]).toSpliced(-2, 0, crash);
  const script = "GAME = { cellArea: (x) => [x * 100, 0, 100, 100] };";
  const player = await watching(messages, openPlayer(script));
  assert.deepEqual(words(player), ["first"]);
  player.click("#bb-wrong");
  await player.untilTurn(1);
  assert.deepEqual(words(player), ["last"]);
  assert.equal(player.find("#bb-overlay text").getAttribute("x"), "350");
});

test("a live match draws as it goes, but not what people may not yet know", async () => {
  const player = await openModule(GRID);
  const [, , first] = logging([[], ["@text 0 0 seen"]]);
  player.play([table(3, { people: [1, 3] }), initial(), first], { live: true });
  await player.untilTurn(1);
  assert.deepEqual(words(player), ["seen"]);
  const stderr = ["@text 0 0 secret", "@plot secret 1"];
  player.send("messages", { messages: [refusal(2, "No.", seatTurn(2, 2, { stderr }))] });
  player.click("#bb-before-move");
  await player.untilTurn(1);
  assert.deepEqual([words(player), player.texts("#bb-plots b")], [[], []]);
});
