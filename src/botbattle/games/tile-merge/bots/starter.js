// Return one of the moves, such as "left". board[row][column] is a tile, or 0 if empty.
function chooseMove(board, moves) {
  console.log(`The bottom row is ${board[3]}`); // Anything you print goes to your bot's log.
  // This draws an arrow down column 0.
  console.log("@line 0 0 0 3");
  if (moves.includes("down")) return "down";
  return moves[moves.length - 1]; // Would another move merge more tiles?
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [rows, moves] = line.split(";");
    const board = rows.split("/").map((row) => row.split(",").map(Number));
    process.stdout.write(`${chooseMove(board, moves.split(","))}\n`);
  });
