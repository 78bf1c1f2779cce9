// The dialogs that hold a game's rules and its starter bots.

const rules = document.querySelector("#rules");
const starters = document.querySelector("#starters");
const showRules = document.querySelector("#showRules");
const showStarters = document.querySelector("#showStarters");
const rulesLink = rules.querySelector("a");

export function showGuideTo(game) {
  showRules.hidden = !game.rules;
  if (game.rules) rulesLink.href = game.rules.url;
  showStarters.hidden = !game.starters.length;
  const links = game.starters.map(({ title, url }) =>
    Object.assign(document.createElement("a"), { href: url, download: "", textContent: title }),
  );
  starters.querySelector(".downloads").replaceChildren(...links);
}

showRules.addEventListener("click", () => {
  // The server's policy sandboxes the page. The attribute would also block a PDF.
  const frame = document.createElement("iframe");
  rules.append(Object.assign(frame, { title: "The rules", src: rulesLink.href }));
  rules.addEventListener("close", () => frame.remove(), { once: true });
  rules.showModal();
});
showStarters.addEventListener("click", () => starters.showModal());

for (const dialog of [rules, starters]) {
  // A dialog's content fills it, so only a click on the backdrop has it as the target.
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) dialog.close();
  });
}
