// Return one of the moves, such as "d3". board[row][column] is 0 if empty, or else 1 or 2.
// board[0][0] is a1, and board[2][3] is d3.
function chooseMove(board, me, moves) {
  // Anything you print goes to your bot's log.
  console.log(`I am player ${me}, with ${timeLeftMs()} ms, and a1 holds ${board[0][0]}`);
  // This lights up a1: column 0, row 0.
  console.log("@cell 0 0 gold");
  for (const move of moves) {
    if (["a1", "h1", "a8", "h8"].includes(move)) return move; // A corner never flips.
  }
  return moves[0]; // Is another move better than the first?
}

// The time that this turn began with, bank included.
function timeLeftMs() {
  const clock = process.env.BOTBATTLE_CLOCK;
  return clock ? Number(require("node:fs").readFileSync(clock, "utf8")) : 1000;
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [player, rows, moves] = line.split(";");
    const board = rows.split("/").map((row) => [...row].map(Number));
    process.stdout.write(`${chooseMove(board, Number(player), moves.split(","))}\n`);
  });
