// Added to the finals' own site, to make it lead an audience.

import { byId } from "#player/shared/dom.js";
import { results } from "#report/results.js";
import { watching } from "#report/watch.js";
import { hasEnded, leadAudience } from "./leading.js";
import { sceneOnScreen } from "./scene.js";

const ENDED = "The audience's link has ended. The Finals tab can make a new one.";

function screen() {
  const { playback } = watching;
  return { stamp: results.stamp, playback, scene: playback ? null : sceneOnScreen() };
}

const strip = document.querySelector(".audience-link");
document.body.prepend(strip);
byId("watch-problem").before(strip.cloneNode(true));
results.hasAudience = !hasEnded;
watching.onChange = leadAudience(screen, ENDED);
new MutationObserver(watching.onChange).observe(byId("view"), { childList: true, subtree: true });
