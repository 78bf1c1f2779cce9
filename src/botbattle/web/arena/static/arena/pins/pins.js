// The pins under the editor, and whether its code passes them. They are out of sight until one is made.

import { byId, download, element } from "../../viewer/shared/dom.js";
import { post } from "../api.js";
import { contestId } from "../contest/contest-allowance.js";
import { acceptFiles, openEditor } from "../editor/editor.js";
import { buildPlayers, MY_CODE } from "../editor/my-code.js";
import { showProblem } from "../problem.js";
import { editPin } from "./pin-dialog.js";
import { identityOf, pinStore } from "./pin-store.js";

const MAX_FILE_BYTES = 500_000;
const WORDS = { passed: "Passes", failed: "Fails", unusable: "Fix the pin", untried: "Not tried" };
const panel = document.querySelector("#pins");
const status = panel.querySelector("[role=status]");
const bringBack = panel.querySelector("#restorePin");
let gameId = null;
let pins = [];
/** Of the latest check, by the pin's JSON, so that an edited pin has none. */
let results = new Map();
let checkedBot = "";
let news = "";
/** Counts them, so that only the latest is shown. */
let checks = 0;
let removed = [];

const titleOf = (pin) => pin.name || `Position ${pins.indexOf(pin) + 1}`;
const resultOf = (pin) => results.get(JSON.stringify(pin));
const complain = (title) => (error) => showProblem(title, error.message);

function row(pin) {
  const { state = "untried", detail, log = [] } = resultOf(pin) ?? {};
  const button = (word, click) =>
    element("button", { type: "button", click, "aria-label": `${word} ${titleOf(pin)}` }, word);
  return element(
    "li",
    { "data-state": state },
    element("p", {}, element("b", {}, WORDS[state]), ` ${titleOf(pin)}`),
    button("Edit", () => editPin(pin, {}, (edited) => add(gameId, [edited]))),
    button("Remove", (event) => event.detail < 2 && remove(pin)), // The next row moves under it.
    detail && element("small", {}, detail),
    state === "failed" && log.length > 0 && element("pre", { tabIndex: 0 }, log.join("\n")),
  );
}

function show() {
  const tried = pins.map(resultOf).filter(Boolean);
  const passed = tried.filter(({ state }) => state === "passed").length;
  const tally = tried.length ? `${checkedBot} passes ${passed} of ${pins.length}` : "";
  panel.hidden = pins.length + removed.length === 0;
  panel.dataset.state = news || !tally ? "" : passed === pins.length ? "passed" : "failed";
  status.textContent = news || tally || (pins.length ? "Run your code to try them" : "None");
  panel.querySelector("ul").replaceChildren(...pins.map(row));
  bringBack.hidden = removed.length === 0;
  for (const id of ["#checkPins", "#savePins"]) panel.querySelector(id).disabled = !pins.length;
}

async function change(id, changes) {
  const all = await pinStore.change(id, changes);
  if (id === gameId) pins = all;
  show();
}

async function add(id, added) {
  await change(id, { add: added });
  if (id !== gameId) return;
  panel.open = true;
  openEditor();
  checkMyCode();
}

function remove(pin) {
  const id = gameId;
  change(id, { remove: [pin] }).then(() => {
    if (id === gameId) removed.push(pin);
    show();
  }, complain("The pin was not removed"));
}

/** `build` gives the `player` and its `name`. */
async function check(build) {
  const [game, number] = [gameId, ++checks];
  news = "Trying…";
  show();
  try {
    const { player, name } = await build();
    if (number !== checks) return;
    const positions = pins;
    const found = await post("positions/check", { game, player, positions, contest: contestId() });
    if (number !== checks) return;
    const entries = positions.map((pin, index) => [JSON.stringify(pin), found[index]]);
    [results, checkedBot, news] = [new Map(entries), name, ""];
  } catch (error) {
    if (number !== checks) return;
    [results, news] = [new Map(), `Not tried. ${error.message.split("\n")[0]}`];
  }
  show();
}

function checkMyCode() {
  check(async () => {
    const { players, names } = await buildPlayers([MY_CODE]);
    return { player: players[0], name: names[0] };
  });
}

/** Called with the `players` and `names` that were built for a run of those `chosen`. */
export function checkPinsOf(chosen, { players, names }) {
  const seat = chosen.indexOf(MY_CODE);
  if (seat >= 0 && pins.length > 0) check(() => ({ player: players[seat], name: names[seat] }));
}

/** Reads them afresh, since another tab may have changed them. */
export async function showPinsOf(id) {
  if (id !== gameId) {
    [gameId, pins, results, news, removed] = [id, [], new Map(), "", []];
    checks += 1;
    show();
  }
  const all = await pinStore.list(id);
  if (id === gameId) pins = all;
  show();
}

/** `asked` is from the player, where a game's script can say anything. */
export function pinPosition({ shown, notes }, asked) {
  if (shown.game !== gameId) {
    return showProblem("It cannot be pinned", "This match's game is no longer on offer.");
  }
  const [board, turn] = [String(asked.board), Number(asked.turn)];
  const played = typeof asked.move === "string" ? [asked.move] : [];
  const position = { board, options: notes.options, players: notes.names.length };
  const known = pins.find((pin) => identityOf(pin) === identityOf(position));
  // Seats that move at once share the turn's number.
  const table = `, player ${Number(asked.player)}: ${notes.names.join(" vs ")}`;
  const name = `Turn ${turn}${notes.names.length > 1 ? table : ""}`;
  const deed = played.length ? `played ${played[0]}` : "made no move";
  const story = [
    `${notes.names[asked.player - 1]} was sent this board, and ${deed}.`,
    known && "You have pinned it before.",
  ];
  editPin(
    known ?? { ...position, name: name.slice(0, 100), wrong: played },
    { earlier: [asked.earlier ?? []].flat().map(String), story: story.filter(Boolean).join(" ") },
    (pin) => add(shown.game, [pin]),
  );
}

async function openPins(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error(document.body.dataset.tooManyPins);
    const [id, form] = [gameId, new FormData()];
    form.append("file", file);
    await add(id, await post(`positions/read?game=${encodeURIComponent(id)}`, form));
  } catch (error) {
    showProblem("The positions did not open", error.message);
  }
}

acceptFiles(".json", openPins);
panel.querySelector("#openPins").addEventListener("click", () => byId("openCode").click());
panel.querySelector("#checkPins").addEventListener("click", checkMyCode);
panel.querySelector("#savePins").addEventListener("click", () => {
  const file = { format: 1, game: gameId, positions: pins };
  download("positions.json", `${JSON.stringify(file, null, 2)}\n`);
});
bringBack.addEventListener("click", () => {
  const pin = removed.at(-1);
  change(gameId, { add: [pin] }).then(() => {
    removed = removed.filter((each) => each !== pin);
    show();
  }, complain("The pin did not come back"));
});
