// Returns a move such as move;3 or retreat;1 or attack;22 or shuffle.
function chooseMove(myTiles, distance) {
  // Anything you print goes to your bot's log.
  console.log("Tiles", myTiles, "distance", distance);
  // One tile is easy to block. Try more!
  if (myTiles.includes(distance)) return `attack;${distance}`;
  const smallest = Math.min(...myTiles);
  if (smallest < distance) return `move;${smallest}`;
  return `retreat;${smallest}`;
}

// The rest talks to the arena. You need not change it.
console.log = console.error;
const boards = require("node:readline").createInterface({ input: process.stdin });
boards.on("line", (line) => {
  const [, tiles, island] = line.split(";");
  const move = chooseMove([...tiles].map(Number), island.indexOf("2") - island.indexOf("1"));
  process.stdout.write(`${move}\n`);
});
