// The game's rules say what a board and a move look like.
function chooseMove(board) {
  console.log("The board is", board); // Anything you print goes to your bot's log.
  console.log("@plot length", board.length); // This makes a chart beside the board.
  return "1";
}

// The rest talks to the arena, one line for each board. You need not change it.
console.log = console.error;
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (board) => process.stdout.write(`${chooseMove(board)}\n`));
