// Return a move such as "move;3", "retreat;1", "attack;22" or "shuffle".
function chooseMove(myTiles, distance) {
  console.log("Tiles", myTiles, "distance", distance); // Anything you print goes to your bot's log.
  // This is written on the board, under cell 7.
  console.log(`@text 7 1 I was ${distance} away`);
  if (myTiles.includes(distance)) {
    return `attack;${distance}`; // Two or three tiles would hit harder...
  }
  for (const tile of myTiles) {
    if (tile < distance) return `move;${tile}`;
  }
  return `retreat;${myTiles[0]}`;
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (board) => {
    const [, tiles, island] = board.split(";");
    const move = chooseMove([...tiles].map(Number), island.indexOf("2") - island.indexOf("1"));
    process.stdout.write(`${move}\n`);
  });
