// A button for each legal move, where a game has no controls of its own.

import { element } from "#player/shared/dom.js";

/** What is typed into `field` narrows the list. */
export function legalMoveButtons(moves, field, send) {
  const buttons = moves.map((move) => {
    const button = element("button", { type: "button" }, move);
    // A quick bot has replied before a double click ends, and the button is then another move.
    button.addEventListener("click", (event) => event.detail < 2 && send(move));
    return button;
  });
  field.addEventListener("input", () => {
    const typed = field.value.trim().toLowerCase();
    for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(typed);
  });
  const group = { id: "bb-legal-moves", role: "group", "aria-label": "Legal moves" };
  return element("div", group, ...buttons);
}
