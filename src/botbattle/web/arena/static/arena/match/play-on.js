// The dialog that asks who is to play on from a turn.

import { rotated } from "../seats/lineup.js";
import { HUMAN } from "../seats/players.js";
import { versus } from "../widgets.js";

const dialog = document.querySelector("#playOn");
const button = (value) => dialog.querySelector(`[value="${value}"]`);
const titlesOf = (seats) => versus(seats.map((seat) => seat.title));

/** Gives a player for each of the match's `names`, or null if the person thinks better of it. */
export async function askWhoPlaysOn(turn, lineup, names) {
  if (dialog.open) return null;
  const seats = lineup.firstSeats(names.length);
  const soFar = names.map((name, index) => `player ${index + 1} ${index ? "" : "was "}${name}`);
  dialog.querySelector("h2").textContent = `Play on after turn ${turn}`;
  dialog.querySelector("b").textContent = `So far, ${new Intl.ListFormat("en-GB").format(soFar)}.`;
  button("seated").textContent = `Play on: ${titlesOf(seats)}`;
  const moveOn = seats.length === 2 ? "Swap sides" : "Rotate seats";
  button("rotated").textContent = `${moveOn}: ${titlesOf(rotated(seats))}`;
  button("rotated").hidden = seats.length === 1;
  for (const takeOver of dialog.querySelectorAll("[data-seat]")) {
    const number = Number(takeOver.value);
    takeOver.hidden = number > seats.length || !lineup.humanSeats.includes(number);
  }
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const [answer, players] = [dialog.returnValue, seats.map((seat) => seat.player)];
  if (!answer) return null;
  if (answer === "rotated") return rotated(players);
  return answer === "seated" ? players : players.with(answer - 1, HUMAN);
}
