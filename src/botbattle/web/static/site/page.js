// What the site's pages do in the browser. Every form also works without it.

import { forgetOtherUsers } from "../arena/memory.js";
import { guardForms } from "./forms.js";
import { keepPartsLive } from "./live.js";
import { keepPreview } from "./preview.js";

forgetOtherUsers();
guardForms();
keepPartsLive();

const previewed = document.querySelector("form[data-preview]");
if (previewed) keepPreview(previewed, previewed.querySelector("#preview"));

// The server would hang up on such an upload, and the browser would then show no reason.
addEventListener("change", ({ target }) => {
  const limit = Number(target.dataset.maxMib);
  if (!limit) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(size > limit * 2 ** 20 ? `That is over the limit of ${limit} MiB.` : "");
  target.reportValidity();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

for (const link of document.querySelectorAll(".tabs a")) {
  if (link.pathname === location.pathname) link.ariaCurrent = "page";
  else if (link.pathname === link.parentElement.dataset.within) link.ariaCurrent = "true";
}

const zones = document.querySelector("[data-own-zone] [name=time_zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;
