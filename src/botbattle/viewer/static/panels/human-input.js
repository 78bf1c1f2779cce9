// Asking a person for a move, and sending it.

import { setInterval } from "#player/builtins.js";
import { game } from "#player/game/calls.js";
import { arena } from "#player/game/stage.js";
import { part, showText, tellHost } from "#player/page.js";
import { legalMoveButtons } from "#player/panels/legal-moves.js";
import { badge } from "#player/panels/seat-list.js";
import { clock } from "#player/playback/clock.js";
import { element } from "#player/shared/dom.js";

const COUNTDOWN_SECONDS = 30;
const touchScreen = matchMedia("(pointer: coarse)");
const elements = document.getElementById("humanInputElements");

/** What the engine is waiting for. It is put to the person only once playback has caught up. */
let prompt = null;
let asking = false;
let textBox = null;
let moveButtons = null;
/** Whether a person has a seat in a match that is still going on. */
let isPlaying = false;
/** What has been typed towards the next move, while there is no field to hold it. */
let typed = "";
/** Whose that is, if it was left in a field, so that the next person is not shown it. */
let typedBy = null;
/** What the field held at the last move, in case that never arrives. */
let lastSent = "";
/** Whether the controls stay in the row between one person's prompts. */
let keepsControls = false;
/** Who was being asked at the first click of what may become a double click. */
let firstClickedFor = null;

const field = () => elements.querySelector("input[type=text], input:not([type]), textarea");

function showCountdown() {
  const seconds = prompt ? Math.ceil((prompt.deadline - clock.realNow()) / 1000) : Infinity;
  const text = seconds <= COUNTDOWN_SECONDS ? `${Math.max(0, seconds)} s left` : null;
  if ((text ?? "") !== part("countdown").textContent) showText(part("countdown"), text);
}

/** An OpenSpiel board says only what the text viewer and the buttons do. */
const isDrawn = ({ board, legal }) => legal && /^\{"player": \d, "observation": /.test(board);

export function moveField(id, placeholder = "Type your move") {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
  return element("input.bb-move", {
    id,
    type: "text",
    placeholder,
    "aria-label": "Your move",
    ...plain,
  });
}

function send(move) {
  if (!asking) return false;
  const { player } = prompt;
  humanInput.setPrompt(null);
  [lastSent, typed, typedBy] = [typed, "", null];
  tellHost({ type: "move", move: String(move), player });
  humanInput.onSent();
  return true;
}

function sendFromElements() {
  if (!asking) return;
  const move = textBox ? textBox.value.trim() || null : game.call("getMoveFromHumanInputElements");
  if (move !== undefined && move !== null) send(move);
  else if (asking) showText(part("refusal"), "Choose a move first.");
}

function withKey(text, key) {
  if (key === "Backspace") return text ? text.slice(0, -1) : null;
  // On their own, these are the keys for pausing and for speed.
  const isText = [...key].length === 1 && (text !== "" || !" -+=".includes(key));
  return isText ? text + key : null;
}

/** Takes a key that was pressed outside the field. Returns whether it belongs to a move. */
function type(key) {
  if (humanInput.takeKey?.(key)) return true;
  const box = asking ? field() : null;
  if (!isPlaying || (asking && !box)) return false;
  if (key === "Enter" && box?.value && !document.hasFocus()) {
    sendFromElements();
    return true;
  }
  const text = withKey(box ? box.value : typed, key);
  if (text === null) return false;
  if (box) {
    box.value = text;
    if (box === textBox) box.dispatchEvent(new Event("input"));
    box.focus({ preventScroll: true });
  } else {
    typed = text;
    showText(part("typed"), typed);
  }
  return true;
}

/** Between the prompts of a turn, the board would grow into the room that the controls leave. */
function holdHeight(isHeld) {
  const row = part("input-row");
  row.style.height = isHeld ? `${row.offsetHeight}px` : "";
}

function removeControls() {
  const hasKitButtons = elements.querySelector("[data-labels] > button");
  if (hasKitButtons || moveButtons) holdHeight(true);
  keepsControls = false;
  elements.replaceChildren();
  part("input").hidden = true;
}

/** The second click would otherwise be the next person's move. */
function guardDoubleClick(event) {
  const player = arena.humanPlayer;
  if (event.detail < 2) firstClickedFor = player;
  else if (firstClickedFor && player && player !== firstClickedFor) event.stopPropagation();
}

export const humanInput = {
  onSent: null,
  /** Set by a game that takes keys between prompts too. Returns whether the key is the game's. */
  takeKey: null,
  /** Whether a person is playing, and is not looking back at an earlier turn. */
  isFollowing: false,
  send,
  type,

  /** At a new match, and where a single key is a whole move. */
  forgetTyping() {
    [typed, typedBy] = ["", null];
  },

  get wantedPlayer() {
    return prompt?.player ?? null;
  },

  setPrompt(next) {
    // The same prompt again, after a reconnection, must not wipe a half-typed move.
    if (!next || next.player !== prompt?.player) humanInput.close();
    if (next?.notSent) typed ||= lastSent;
    const deadline = clock.realNow() + (next?.secondsLeft ?? Infinity) * 1000;
    prompt = next ? { ...next, deadline } : null;
    showCountdown();
  },

  /**
   * `gameOffers` says whether the game expects to be asked for its own controls, and
   * `isShared` whether the next person may be asked with nothing else on the screen changing.
   */
  ask({ gameOffers, refusal, name, isShared }) {
    if (asking || !prompt) return;
    asking = true;
    arena.humanPlayer = prompt.player;
    if (typedBy && typedBy !== prompt.player) humanInput.forgetTyping();
    const hadControls = keepsControls;
    keepsControls = Boolean(humanInput.takeKey) && gameOffers && !isShared;
    if (hadControls && !keepsControls) elements.replaceChildren();
    part("input").hidden = false;
    holdHeight(false);
    const words = name === "You" ? "Your move" : `Your move, ${name}`;
    part("ask").replaceChildren(...(isShared ? [badge(prompt.player), " "] : []), words);
    showText(part("refusal"), prompt.notSent ?? (refusal && `That move was refused: ${refusal}`));
    const board = prompt.board;
    if (gameOffers) game.call("setHumanInputElements");
    if (!asking) return;
    const hasControls = elements.hasChildNodes();
    if (!hasControls || !game.has("getMoveFromHumanInputElements")) {
      textBox = moveField("bb-move");
      elements.append(textBox);
    }
    // A game with controls of its own draws the board, and the row has no room for both.
    const isShown = hasControls || board === part("text-board").textContent || isDrawn(prompt);
    showText(part("prompt-board"), textBox && !isShown ? board : null);
    if (textBox && !hasControls && prompt.legal?.length) {
      moveButtons = legalMoveButtons(prompt.legal, textBox, send);
      part("input").append(moveButtons);
    }
    if (typed && field()) field().value = typed;
    textBox?.dispatchEvent(new Event("input"));
    humanInput.forgetTyping();
    // Never taken from the host page, where the person may be typing code.
    if (document.hasFocus() && !part("controls").contains(document.activeElement)) {
      // On a touch screen the field would bring up a keyboard, over a board that can be tapped.
      const isTapped = touchScreen.matches && !textBox;
      ((!isTapped && field()) || part("input")).focus({ preventScroll: true });
    }
  },

  close() {
    if (asking || (keepsControls && field()?.value)) typed = field()?.value ?? "";
    if (asking && typed) typedBy = arena.humanPlayer;
    asking = false;
    textBox = null;
    arena.humanPlayer = null;
    if (!keepsControls) removeControls();
    else if (field()) field().value = "";
    moveButtons?.remove();
    moveButtons = null;
  },

  /** The row keeps its place for a whole match, so that the board does not jump about. */
  showRow({ hasHuman, isBehind, isLookingBack, isOver, isOut }) {
    isPlaying = hasHuman && !isOver && !isOut;
    humanInput.isFollowing = isPlaying && !isLookingBack;
    if (keepsControls && !asking && (isBehind || !humanInput.isFollowing)) removeControls();
    if (!isPlaying) holdHeight(false);
    showText(part("typed"), isPlaying && !asking && typed);
    part("input-row").hidden = !hasHuman && !prompt;
    part("return").hidden = !(prompt && isBehind);
    const waiting = isOut ? "You are out of this match." : "Waiting for your turn…";
    const isTaken = asking || keepsControls || (prompt && isBehind);
    showText(part("waiting"), isTaken ? null : isOver ? "The match is over." : waiting);
  },
};

part("send").addEventListener("click", sendFromElements);
part("input").addEventListener("keydown", (event) => {
  const isField = event.target.matches("input:not([type=button], [type=submit]), #bb-input");
  if (event.key !== "Enter" || !isField || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation(); // Or Ctrl-Enter would also restart the match.
  sendFromElements();
});
window.addEventListener("click", guardDoubleClick, true);
// A game's own form would otherwise navigate away from the player.
elements.addEventListener("submit", (event) => event.preventDefault());
setInterval(showCountdown, 250);
