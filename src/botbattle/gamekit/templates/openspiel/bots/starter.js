// Return one of the legal moves.
function chooseMove(observation, legal) {
  console.log(`I see ${observation}`); // Anything you print goes to your bot's log.
  console.log("@plot choices", legal.length); // This makes a chart beside the board.
  return legal[Math.floor(Math.random() * legal.length)]; // Could you tell good from bad?
}

// The rest talks to the arena, one line for each turn. You need not change it.
globalThis.console = new console.Console(process.stderr);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { observation, legal } = JSON.parse(line);
    process.stdout.write(`${chooseMove(observation, legal)}\n`);
  });
