// Taking orders from the page that holds the player in a frame. That page does the networking.
// The two exchange {type, …} objects through postMessage.
//
// To the player:
// - pageState {state, seats}: `pageLoaded`, `uploaded` or `loadingGame`. `loadingGame` clears the
//   previous match. `seats`, if given, is how many seats to show until a match begins
// - begin {live, catchUp, takesPins}: A new match, whose first `catchUp` messages are hurried
//   through. `takesPins` shows Pin
// - messages {messages}: More of the stream. Closes any open prompt
// - prompt {prompt}: `{player, board, secondsLeft}` when the engine waits for a person; `null`
//   withdraws it. `notSent` gives a reason why the last move was not sent, and puts that move back
//   in its box. `legal` lists the moves, which become buttons in a game that has no controls
// - seek {turn}: Pause after that move. A number past the last move is the end
// - skipToEnd: Hurry through the rest, including messages still to come
// - lead {tag}: Send `playback` for this match, with this tag
// - follow {position, paused, speed}: Copy the `playback` of a leading player. The controls and
//   lists are hidden from then on
// - key {key}: A shortcut, as `KeyboardEvent.key`
// - notice {level, text}: A line for the event log
//
// From the player:
// - ready: It has loaded
// - pageState {state}: `TEST_ARENA.state` changed, which a seek can also cause
// - position {turn}: A state has finished showing, after this many moves
// - playback {tag, position, paused, speed}: After `lead`, whenever the position, pause or speed
//   changes. `position` counts states from 0
// - move {move, player}: The person's answer to the prompt
// - playOn {turn}: Play on from here was pressed, after this many moves
// - pin {turn, player, board, move, earlier}: Pin was pressed. `earlier` are that seat's boards
//   before this one
// - run: Ctrl-Enter was pressed
// - filesDragged: Files are being dragged over the frame
// - result {result}: Playback reached the `matchResult`; sent again if it is reached again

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
