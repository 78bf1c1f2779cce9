// The bot that a series measures the visitor's against, on the same seeds and in the same seats.
// With two seats there is none, since the opponent is the measure.

import { onEdit } from "../editor/editor.js";
import { captionOf, hasPreviousVersion, PREVIOUS } from "../editor/my-code.js";
import { recall, remember } from "../memory.js";
import { botChoices, offer } from "../seats/players.js";

const NOBODY = "";
const card = document.querySelector("#baseline");
const select = card.querySelector("select");
let memoryKey = null;

export function offerBaselines(game, seatCount) {
  memoryKey = `baseline.${game.id}`;
  card.hidden = seatCount === 2;
  const usual = seatCount === 1 ? PREVIOUS : NOBODY;
  offer(select, [new Option("Nobody", NOBODY), ...botChoices(game)], [recall(memoryKey), usual]);
  showVersion();
}

/** A list of one player, or of none. Call it before the editor's code is built. */
export function chosenBaseline() {
  const isAbsent = select.value === NOBODY || (select.value === PREVIOUS && !hasPreviousVersion());
  return card.hidden || isAbsent ? [] : [select.value];
}

function showVersion() {
  card.querySelector(".version").textContent = captionOf(select.value);
}

onEdit(showVersion);
select.addEventListener("change", () => {
  remember(memoryKey, select.value);
  showVersion();
});
