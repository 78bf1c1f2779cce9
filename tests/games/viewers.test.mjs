// The built-in games' viewers. test_viewers.py sends positions and matches made by the real rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openBuiltIn } from "../viewer/unit/player.mjs";

/** Of a longer match, only the end is watched. */
const MOST_TURNS = 12;

const { clicks, matches } = JSON.parse(readFileSync(process.env.VIEWER_CASES, "utf8"));

for (const { name, game, messages, seat, moves } of clicks) {
  test(`clicks: ${name}`, async () => {
    const player = await openBuiltIn(game);
    await player.ask(messages, { player: seat });
    for (const [point, move] of moves) {
      const before = player.heard("move").length;
      if (typeof point === "string") player.press(point);
      else {
        player.mouse("#GameCanvas", "pointermove", point);
        await player.nextFrame();
        const { cursor } = player.find("#GameCanvas").style;
        assert.equal(cursor, move ? "pointer" : "", `at ${point}`);
        player.click("#GameCanvas", point);
      }
      assert.deepEqual(player.heard("move", "move").slice(before), move ? [move] : []);
      player.prompt({ player: seat });
      await player.untilAsked();
    }
    assert.equal(player.text("#bb-error"), "");
  });
}

for (const { name, game, messages } of matches) {
  test(`seeking shows what playing shows: ${name}`, async () => {
    const { turns } = messages.at(-1);
    // How many messages it takes to reach each turn.
    const ends = messages.flatMap((m, at) => (/^(initial|mid)/.test(m.messageType) ? at + 1 : []));
    const first = Math.max(0, turns - MOST_TURNS);
    const player = await openBuiltIn(game);
    player.fill("#bb-speed", "8");
    player.play(messages.slice(0, ends[first]), { live: true, catchUp: first && ends[first] });
    const played = new Map();
    for (let turn = first; turn <= turns; turn++) {
      await player.untilTurn(turn);
      played.set(turn, player.picture());
      player.send("messages", { messages: messages.slice(ends[turn], ends[turn + 1]) });
    }
    await player.untilResult();
    const ending = player.picture();
    assert.equal(new Set([...played.values(), ending]).size, played.size + 1);

    for (let turn = turns - 1; turn >= first; turn--) {
      await player.seek(turn);
      assert(player.picture() === played.get(turn), `turn ${turn}`);
    }
    player.send("seek", { turn: turns + 1 });
    await player.untilResult();
    assert(player.picture() === ending);
    assert.equal(player.text("#bb-error"), "");
  });
}

for (const { name, game, messages } of matches.filter((each) => each.name.endsWith("finished"))) {
  test(`the starter's drawing is on the board: ${name}`, async () => {
    const player = await openBuiltIn(game);
    player.play(messages);
    await player.seek(1);
    assert(player.find("#bb-overlay > [data-seat='1']"));
    assert.equal(player.text("#bb-drawings-note") + player.text("#bb-error"), "");
  });
}

test("the island shows states as the original system wrote them", async () => {
  const tiles = { player1Tiles: [1, 2, 3, 4, 4], player2Tiles: [2, 2, 3, 1, 1] };
  const player = await openBuiltIn("save-the-island");
  const description = () => player.find("#GameCanvas").getAttribute("aria-label");
  player.fill("#bb-speed", "8");
  player.play([
    {
      messageType: "initialGamestate",
      gameData: { ...tiles, turnDescription: "The game has started" },
    },
    {
      messageType: "midGamestate",
      gameData: { ...tiles, turnDescription: "Player 1 moves forward 4 spaces." },
      debugData: { board: "1;12344;000010000000002" },
      animatableEvents: [
        { event: "move", data: { player: "player1", startPosition: 0, endPosition: 4 } },
      ],
    },
  ]);
  await player.untilTurn(1);
  assert.match(description(), /Player 1 is on cell 4/);
  for (const [turn, cell] of [0, 4].entries()) {
    await player.seek(turn);
    assert(description().includes(`Player 1 is on cell ${cell}`));
  }
  assert.equal(player.text("#bb-error"), "");
});
