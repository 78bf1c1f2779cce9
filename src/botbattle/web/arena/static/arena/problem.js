// The panel that says what went wrong. Compilers and bots supply its words, so they stay text.

const panel = document.querySelector("#problem");

export function showProblem(title, text) {
  panel.querySelector("h2").textContent = title;
  panel.querySelector("pre").textContent = text;
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
}

export function hideProblem() {
  panel.hidden = true;
}

panel.querySelector("button").addEventListener("click", hideProblem);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") hideProblem();
});
