// Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players.
function chooseMove(rows, me) {
  // Anything you print goes to your bot's log.
  console.log("I am player", me);
  // The first column with room. Is the middle better?
  return rows[0].indexOf(0);
}

// The rest talks to the arena. You need not change it.
console.log = console.error;
const boards = require("node:readline").createInterface({ input: process.stdin });
boards.on("line", (line) => {
  const [player, grid] = line.split(";");
  const rows = grid.split("/").map((row) => [...row].map(Number));
  const move = chooseMove(rows, Number(player));
  process.stdout.write(`${move}\n`);
});
