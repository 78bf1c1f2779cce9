// One match from the Arena, leading an audience.

import { guardForms } from "../site/forms.js";
import { byId } from "../viewer/shared/dom.js";
import { PlayerFrame } from "../viewer/shared/player-frame.js";
import { leadAudience } from "./leading.js";

const ENDED = "Nobody follows this page: the link has ended, or gone on to another match.";

const { stamp, player: playerUrl } = document.body.dataset;
const lines = JSON.parse(byId("stream").textContent).trimEnd().split("\n");
let playback = null;

const tell = leadAudience(() => ({ stamp, playback }), ENDED);
const player = new PlayerFrame(byId("game"), {
  onMessage({ type, position, paused, speed }) {
    if (type !== "playback") return;
    if (!playback) player.focus(); // For its keys. A frame that is still loading takes no focus.
    playback = { game: 1, position, paused, speed };
    tell();
  },
});
player.show({ id: "live", name: "Live", playerUrl });
player.send({ type: "begin", live: false });
player.send({ type: "messages", messages: lines.map((line) => JSON.parse(line)) });
player.send({ type: "seek", turn: 0 }); // It waits, paused, while people type the link.
player.send({ type: "lead", tag: 1 });
guardForms();
