// Format 2: one to eight seats, moves at once, and forfeits that leave the others playing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openModule, openPlayer } from "./player.mjs";
import {
  final,
  initial,
  matchOfFour,
  playerOut,
  refusal,
  result,
  round,
  seatTurn,
  table,
  upTo,
} from "./streams.mjs";

const ROBOTS = `
  import { defineGame, ending, hoveringRobots } from "botbattle";
  defineGame({ draw({ data }) { hoveringRobots(data); ending(data); } });`;

const facts = (player) => player.texts("#bb-turn-title, #bb-turn dd");
const pressSeat = (player, seat) => player.click(`#bb-turn-seats [data-seat="${seat}"]`);
const written = (player) =>
  JSON.parse(player.picture())
    .filter(([name]) => name === "fillText")
    .map(([, text]) => String(text));
const statuses = (player) => written(player).filter((text) => /MOVE|OUT|WIN|^\d[A-Z]/.test(text));

async function watch(messages, open = openPlayer()) {
  const player = await open;
  await player.hurryThrough(messages);
  player.click("#bb-tab-turn");
  return player;
}

test("every seat's move is listed, and a forfeit is undone by seeking back", async () => {
  const player = await watch(matchOfFour());
  await player.seek(2);
  assert.deepEqual(player.lines("moveList").slice(3), [
    "1. p4: move 1/4",
    "2. p2: (out: crashed)",
    "2. p1: move 2/1",
    "2. p3: move 2/3",
    "2. p4: move 2/4",
  ]);
  assert.deepEqual(player.texts(".bb-out strong"), ["p2"]);
  assert.deepEqual(player.texts("#bb-text-seats li").slice(0, 2), ["1p1move 2/1", "2p2out"]);
  await player.seek(1);
  assert.deepEqual(player.texts(".bb-out strong"), []);
  assert.equal(player.lines("moveList").length, 4);
  assert(!player.isShown("#bb-ranking"));
});

test("the ranking goes by rank and not by score, and shows a failed bot's last words", async () => {
  const player = await watch(matchOfFour());
  assert.equal(player.text("#bb-verdict"), "p3 wins!");
  assert.deepEqual(player.texts("#bb-ranking tr"), [
    "1st3p31,200",
    "2nd1p15",
    "2nd4p45",
    "4th2p2 crashed in turn 29",
  ]);
  assert.deepEqual(player.texts("#bb-last-words > *"), ["The end of the log of p2", "Boom"]);
});

test("the verdict has words for a score, and for each kind of tie", async () => {
  const player = await openPlayer();
  const solo = { outcome: "score", scores: [2048], detail: "Player 1 (p1) scored 2,048. Stuck." };
  for (const [ranks, changes, words] of [
    [[1], solo, ["Score: 2,048", "Stuck."]],
    [[1, 1, 1], {}, ["It's a draw", ""]],
    [[3, 1, 1], {}, ["p2 and p3 tie", ""]],
    [[1, 1, 4, 1], {}, ["3 tie for first", ""]],
  ]) {
    const verdict = result({ outcome: "draw", winner: null, detail: "", ranks, ...changes });
    await player.hurryThrough([table(ranks.length), initial(), final(), verdict]);
    assert.deepEqual(player.texts("#bb-verdict, #bb-detail"), words);
    assert.equal(player.texts(".bb-seat").length, ranks.length);
  }
});

test("the inspector shows each seat's part in a turn, and follows the chosen one", async () => {
  const player = await watch(matchOfFour());
  await player.seek(1);
  for (const seat of upTo(4)) {
    pressSeat(player, seat);
    const [input, move, log] = ["sent", "move", "log"].map((word) => `${word} 1/${seat}`);
    assert.deepEqual(facts(player), [`Turn 1: p${seat}`, input, move, log, "1 ms of 100 ms"]);
  }
  await player.seek(3);
  assert.equal(player.text("#bb-turn-log"), "log 3/4");
  pressSeat(player, 2);
  assert.equal(player.text("#bb-turn-title"), "Turn 3: p2 is out");

  player.click("#bb-wrong");
  await player.untilTurn(1);
  assert.deepEqual(facts(player).slice(0, 4), ["Turn 2: p2", "sent 2/2", "", "Boom"]);
  assert.equal(player.text("#bb-turn-fault"), "Out: Player 2 crashed.");

  player.click("#bb-chart", [1050 * 0.6, 650 * 0.6]);
  await player.untilTurn(2);
  assert.equal(player.text("#bb-turn-title"), "Turn 2: p3");
});

test("the inspector shows the bank, and nothing of a hidden turn or a private log", async () => {
  const opening = table(3, { limits: { bankMs: 2000 } });
  opening.players[2].private = true;
  const turns = [{ player: 1 }, seatTurn(1, 2, { bankMs: 0 }), seatTurn(1, 3, { stderr: [] })];
  const player = await watch([opening, initial(), round(1, turns), result()]);
  assert.equal(player.text("#bb-turn-title"), "Turn 1: p2");
  assert.equal(player.text("#bb-turn-bank"), "Bank: 0 ms left of 2,000 ms");
  assert.equal(player.lines("moveList")[0], "1. p1: (hidden)");
  pressSeat(player, 1);
  assert.deepEqual(facts(player), ["Turn 1: p1", "", "", "", "Hidden"]);
  assert(player.find("#bb-inputs").disabled);
  pressSeat(player, 3);
  assert.equal(player.find("#bb-turn-log").dataset.otherwise, "Private");
});

test("the kit takes movers, forfeits and places from the stream", async () => {
  const player = await watch(matchOfFour(), openModule(ROBOTS));
  assert.deepEqual(statuses(player), ["2ND", "4TH", "WINNER", "2ND"]);
  assert(["SCORE 1,200", "p3 wins!", "4th", "out"].every((text) => written(player).includes(text)));
  await player.seek(2);
  assert.deepEqual(statuses(player), ["TO MOVE", "OUT", "TO MOVE", "TO MOVE"]);
  assert(!written(player).includes("p3 wins!"));
});

test("someone who plays alone is not told on the board whose move it is", async () => {
  const player = await openModule(ROBOTS);
  await player.ask([table(1, { people: [1] }), initial({ enableHumanInput: true })]);
  assert.deepEqual(written(player), ["p1", "PLAYER 1"]);
});

test("scores and out in a game's data count in format 2, and never in format 1", async () => {
  const player = await openModule(ROBOTS);
  const state = initial({ gameData: { scores: [7, 8], out: [1], nextPlayer: 2 } });
  for (const [format, expected] of [
    [1, ["p1", "PLAYER 1", "p2", "PLAYER 2", "TO MOVE"]],
    [2, ["p1", "SCORE 7", "OUT", "p2", "SCORE 8", "TO MOVE"]],
  ]) {
    player.play([table(2, { format }), state]);
    await player.untilTurn(0);
    assert.deepEqual(written(player), expected);
  }
});

test("for any number of seats, plates keep clear of each other and of the grid", async () => {
  const player = await openPlayer("GAME = {};");
  const { makeGrid, platePlace } = await player.load("botbattle");
  const { left, width } = makeGrid(100, 1);
  for (const count of upTo(8)) {
    player.send("pageState", { state: "pageLoaded", seats: count });
    assert.equal(player.texts(".bb-seat").length, count);
    const places = upTo(count).map(platePlace);
    for (const { x, y } of places) {
      assert(x + 98 <= left || x - 98 >= left + width);
      assert.equal(places.filter((each) => each.x === x && Math.abs(each.y - y) < 140).length, 1);
    }
  }
});

test("people who move at once are asked in turn, and none learns another's move", async () => {
  const player = await openPlayer();
  player.click("#bb-tab-turn");
  const refused = (seat, move) =>
    refusal(1, `${move} is too high.`, { by: "human", ...seatTurn(1, seat, { move }) });
  const ask = async (seat, messages) => {
    if (messages) player.send("messages", { messages });
    player.prompt({ player: seat });
    await player.untilAsked();
  };
  const answer = (move) => {
    player.fill("#bb-move", move);
    player.click("#bb-send");
  };
  await player.ask([table(4, { people: [2, 3, 4] }), initial()], { player: 2 });
  answer("secret");
  await ask(2, [refused(2, "secret")]);
  assert.match(player.text("#bb-refusal"), /secret is too high/);
  answer("secret too");

  await ask(3);
  assert.equal(player.text("#bb-ask"), "3 Your move, p3");
  assert(!player.text("#bb-player").includes("secret"));
  player.fill("#bb-move", "half typed");
  await ask(4, [refused(3, null)]);
  assert.equal(player.find("#bb-move").value, "");
  answer("4");
  assert.deepEqual(player.heard("move", "player"), [2, 2, 4]);
});

test("of seats that move at once, the one with a log is pinned, or the one pressed", async () => {
  const rounds = upTo(2).map((number) =>
    round(number, [seatTurn(number, 1, { stderr: [] }), 2, 3]),
  );
  const player = await watch([table(3), initial(), ...rounds, final(), result({ turns: 2 })]);
  await player.seek(2);
  player.find("#bb-pin").hidden = false;
  player.click("#bb-pin");
  for (const seat of [3, 1]) {
    pressSeat(player, seat);
    player.click("#bb-pin");
  }
  assert.deepEqual(player.heard("pin", "board"), ["sent 2/2", "sent 2/3", "sent 2/1"]);
  assert.deepEqual(player.heard("pin", "earlier").map(String), [
    "sent 1/2",
    "sent 1/3",
    "sent 1/1",
  ]);
});

test("a seat that the rules have put out is shown as out too", async () => {
  const player = await openPlayer();
  const changes = { gameData: { out: [1] } };
  const rounds = [round(1, [1, 2, 3], changes), round(2, [2, 3], changes)];
  player.play([table(3, { people: [1] }), initial(), ...rounds], { live: true });
  player.click("#bb-tab-turn");
  await player.untilTurn(2);
  assert.equal(player.text("#bb-waiting"), "You are out of this match.");
  assert.deepEqual(player.texts(".bb-out strong, #bb-turn-seats i"), ["p1", "out"]);
  await player.seek(0);
  assert.deepEqual(player.texts(".bb-out strong"), []);
});

test("a person who is out is told so, and gets the shortcuts back", async () => {
  const player = await openPlayer();
  const messages = [table(3, { people: [1] }), initial(), playerOut(1), round(1, [2, 3])];
  player.play(messages, { live: true });
  await player.untilTurn(1);
  assert.equal(player.text("#bb-waiting"), "You are out of this match.");
  player.press("k");
  assert.equal(player.find("#bb-play").getAttribute("aria-label"), "Play");
});
