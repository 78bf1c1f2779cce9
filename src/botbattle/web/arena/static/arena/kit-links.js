// The links to a kit: the selected contest's if there is one, in the editor's language.

import { contestId, contestLanguages } from "./contest/contest-allowance.js";

const links = document.querySelectorAll("a.kit");

function pointLinks() {
  const game = document.querySelector("#game").value;
  const language = document.querySelector("#language").value;
  const owner = contestId() ? `contests/${contestId()}` : `games/${encodeURIComponent(game)}`;
  const query = (contestLanguages()?.includes(language) ?? true) ? `?language=${language}` : "";
  for (const link of links) link.href = `/${owner}/kit.zip${query}`;
}

// The links are in these buttons' dialogs, and nothing that they depend on changes behind one.
for (const opener of document.querySelectorAll("#showRules, #showShare")) {
  opener.addEventListener("click", pointLinks);
}
