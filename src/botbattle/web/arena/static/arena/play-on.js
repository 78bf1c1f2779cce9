// The dialog that asks who is to play on from a turn.

import { HUMAN } from "./lineup.js";

const dialog = document.querySelector("#playOn");

/** Gives the two players, or null if the person thinks better of it. */
export async function askWhoPlaysOn(turn, lineup, [first, second]) {
  if (dialog.open) return null;
  dialog.querySelector("h2").textContent = `Play on after turn ${turn}`;
  dialog.querySelector("[value=seated]").textContent = `Play on: ${lineup.titles.join(" vs ")}`;
  const swapped = lineup.titles.toReversed().join(" vs ");
  dialog.querySelector("[value=swapped]").textContent = `Swap sides: ${swapped}`;
  dialog.querySelector("b").textContent = `So far, player 1 was ${first} and player 2 ${second}.`;
  for (const seat of [1, 2]) {
    dialog.querySelector(`[value="${seat}"]`).hidden = !lineup.humanSeats.includes(seat);
  }
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const answer = dialog.returnValue;
  if (!answer) return null;
  if (answer === "swapped") return lineup.players.toReversed();
  return answer === "seated" ? lineup.players : lineup.players.with(answer - 1, HUMAN);
}
