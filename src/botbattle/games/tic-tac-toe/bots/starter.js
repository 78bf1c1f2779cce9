// Return a free cell, from 0 to 8. Each of `cells` is 0 if free, or else 1 or 2.
function chooseMove(cells, me) {
  console.log(`I am player ${me} and I see ${cells}`); // Anything you print goes to your bot's log.
  // This lights up column 1, row 1 of the board.
  console.log("@cell 1 1");
  if (cells[4] === 0) return 4; // The centre.
  return cells.indexOf(0); // The first free cell. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (board) => {
    const [player, cells] = board.split(";");
    process.stdout.write(`${chooseMove([...cells].map(Number), Number(player))}\n`);
  });
