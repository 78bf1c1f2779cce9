// The dialog that holds a game's rules.

import { element } from "../viewer/shared/dom.js";

const rules = document.querySelector("#rules");
const showRules = document.querySelector("#showRules");
const rulesLink = rules.querySelector("a[target]");

export function showGuideTo(game) {
  showRules.hidden = !game.rules;
  if (game.rules) rulesLink.href = game.rules.url;
}

showRules.addEventListener("click", () => {
  // The server's policy sandboxes the page. The attribute would also block a PDF.
  const frame = element("iframe", { title: "The rules", src: rulesLink.href });
  rules.append(frame);
  rules.addEventListener("close", () => frame.remove(), { once: true });
  rules.showModal();
});
