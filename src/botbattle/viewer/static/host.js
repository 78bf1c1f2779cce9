// Taking orders from the page that holds the player in a frame.

import { Map, parent } from "#player/builtins.js";
import { follow, lead } from "#player/following.js";
import { game } from "#player/game/calls.js";
import { stage } from "#player/game/stage.js";
import { contents, part, tellHost } from "#player/page.js";
import { controls } from "#player/panels/controls.js";
import { lists } from "#player/panels/lists.js";
import { playback } from "#player/playback/playback.js";

function setPageState({ state, seats }) {
  if (Number.isInteger(seats) && seats > 0) playback.expectSeats(seats);
  if (state === "loadingGame" && playback.timeline.length > 0) playback.begin({});
  if (playback.timeline.length === 0) {
    const isLoading = state === "loadingGame";
    stage.showIdle(
      isLoading ? "Getting the players ready…" : "Choose who plays, and start the match.",
    );
  }
  game.setPageState(state);
}

function begin(settings) {
  part("pin").hidden = !settings.takesPins;
  playback.begin(settings);
}

const HOST_MESSAGES = new Map([
  ["pageState", setPageState],
  ["begin", begin],
  ["messages", ({ messages }) => playback.add(messages)],
  ["prompt", ({ prompt }) => playback.setPrompt(prompt)],
  ["seek", ({ turn }) => playback.seekTurn(turn)],
  ["skipToEnd", playback.skipToEnd],
  ["lead", lead],
  ["follow", follow],
  ["key", ({ key }) => controls.press(key)],
  ["notice", ({ level, text }) => lists.eventLog.add(text, level, true)],
]);

function obeyHost({ source, data }) {
  if (source === parent && parent !== window) HOST_MESSAGES.get(data?.type)?.(data);
}

export function listenToHost() {
  if (!contents.messages) window.addEventListener("message", obeyHost);
  // A page hears nothing of a drag over its frame, or of a key pressed in it.
  window.addEventListener("dragenter", ({ dataTransfer }) => {
    if (dataTransfer.types.includes("Files")) tellHost({ type: "filesDragged" });
  });
  window.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) tellHost({ type: "run" });
  });
}
