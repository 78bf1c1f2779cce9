// Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players.
function chooseMove(cells, me) {
  // Anything you print goes to your bot's log.
  console.log("I am player", me, "and I see", cells.join(""));
  // The first free cell. Could you win, or block, instead?
  return cells.indexOf(0);
}

// The rest talks to the arena. You need not change it.
console.log = console.error;
const boards = require("node:readline").createInterface({ input: process.stdin });
boards.on("line", (line) => {
  const [player, marks] = line.split(";");
  const move = chooseMove([...marks].map(Number), Number(player));
  process.stdout.write(`${move}\n`);
});
