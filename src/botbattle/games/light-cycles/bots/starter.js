const STEPS = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };

// Return "N", "E", "S" or "W". You are at board[row][column], and "." is an empty cell.
function chooseMove(board, row, column) {
  console.log(`I am at row ${row}, column ${column}`); // Prints go to your bot's log.
  // This lights up my cell on the board.
  console.log(`@cell ${column} ${row}`);
  for (const way of "NESW") {
    const [nextRow, nextColumn] = step(board, row, column, way);
    if (board[nextRow][nextColumn] === ".") return way; // Could it be a dead end?
  }
  return "N"; // Every way is blocked.
}

// The next cell that way. The edges wrap.
function step(board, row, column, way) {
  const [down, right] = STEPS[way];
  const [rows, columns] = [board.length, board[0].length];
  return [(row + down + rows) % rows, (column + right + columns) % columns];
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [, row, column, rows] = line.split(";");
    process.stdout.write(`${chooseMove(rows.split("/"), Number(row), Number(column))}\n`);
  });
