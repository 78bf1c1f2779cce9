// Telling a game's author what went wrong in game.js, and where.

const { lists, part, showText } = viewer;
const MOST_REPORTS = 20;
const reported = new Set();
let loadFailure = null;

function describe(error) {
  if (typeof error?.message === "string") {
    // Chromium blames a syntax error on the call that added the script.
    const message = error.message.replace(/^Failed to execute .append. on .Element.: /, "");
    return `${error.name ?? "Error"}: ${message}`;
  }
  try {
    return typeof error === "object" ? JSON.stringify(error) : String(error);
  } catch {
    return "an error that cannot be shown";
  }
}

viewer.faults = {
  lineOf: (error) => /\bgame\.js:(\d+)/.exec(error?.stack ?? "")?.[1],

  /** `what` happened, such as "GAME.drawBoard failed". Each different fault is told once. */
  report(what, error, line = viewer.faults.lineOf(error)) {
    const where = line ? `game.js line ${line}` : "game.js";
    const text = `${what} (${where})${error === undefined ? "." : `: ${describe(error)}`}`;
    if (reported.has(text) || reported.size >= MOST_REPORTS) return text;
    // The first fault stays in view, since later ones usually follow from it.
    if (reported.size === 0) showText(part("error"), text);
    reported.add(text);
    lists.eventLog.add(text, "error", true);
    console.error(text, error ?? "");
    return text;
  },

  reportLoadFailure(error, line) {
    loadFailure = ["The game's viewer could not be loaded", error, line];
    viewer.faults.report(...loadFailure);
  },

  forgetMatch() {
    reported.clear();
    showText(part("error"), null);
    if (loadFailure) viewer.faults.report(...loadFailure);
  },
};
