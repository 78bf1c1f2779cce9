// Return a column with room. board[row][column] is 0 if empty, or else 1 or 2.
function chooseMove(board, me) {
  const topRow = board[0];
  console.log(`I am player ${me} and the top row is ${topRow}`); // Prints go to your bot's log.
  const middle = Math.floor(topRow.length / 2);
  // This lights up that column's top cell.
  console.log(`@cell ${middle} 0`);
  if (topRow[middle] === 0) return middle;
  return topRow.indexOf(0); // The first column with room. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [player, rows] = line.split(";");
    const board = rows.split("/").map((row) => [...row].map(Number));
    process.stdout.write(`${chooseMove(board, Number(player))}\n`);
  });
