// The seats: how many there are, and who sits in each. Each game has a line-up of its own.

import { onVersionsChange } from "../editor/code-versions.js";
import { onEdit, openInEditor } from "../editor/editor.js";
import { MY_CODE } from "../editor/my-code.js";
import { recall, remember } from "../memory.js";
import { offerBaselines } from "../series/baseline.js";
import { acceptDrops } from "./drop-zones.js";
import { addFriend, closeness, HUMAN, isBuiltIn } from "./players.js";
import { Seat } from "./seat.js";

const USUAL_COUNT = 2;
const MAX_IN_ONE_ROW = 2;
const stepper = document.querySelector("#seatCount");
const [fewer, more] = stepper.querySelectorAll("button");
const rotate = document.querySelector("#rotate");

/** The same order round the table, with everyone moved on by `steps` seats. */
export function rotated(bySeat, steps = 1) {
  return bySeat.map((_, index) => bySeat.at((index - steps) % bySeat.length));
}

/** For when the game is next shown. Those who sat there keep their seats. */
export function rememberSeatCount(gameId, length) {
  const earlier = recall(`players.${gameId}`) ?? [];
  remember(
    `players.${gameId}`,
    Array.from({ length }, (_, index) => earlier[index]),
  );
}

export class Lineup {
  /** All that a game could have. One that is taken away keeps its player, in case it comes back. */
  #seats = [...document.querySelectorAll(".seat")].map(
    (card, index) => new Seat(card, index + 1, (player) => this.#choose(index, player)),
  );
  #count = USUAL_COUNT;
  #game = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    fewer.addEventListener("click", () => this.#show(this.#everyone, this.#count - 1));
    more.addEventListener("click", () => this.#show(this.#everyone, this.#count + 1));
    rotate.addEventListener("click", () => this.seat(rotated(this.players)));
    onEdit(() => {
      for (const seat of this.#seats) seat.showVersion();
    });
    onVersionsChange(() => this.#show(this.#everyone));
    acceptDrops((target, files) =>
      target === "editor" ? openInEditor(files) : this.#seats[target - 1].upload(files),
    );
  }

  get players() {
    return this.#everyone.slice(0, this.#count);
  }

  get building() {
    return this.#seats.some((seat) => seat.building);
  }

  get humanSeats() {
    return this.#game.humanSeats;
  }

  /** The players in their order round the table, from the one that the visitor is working on. */
  get ownFirst() {
    const near = this.players.map(closeness);
    return rotated(this.players, -near.indexOf(Math.max(...near)));
  }

  /** Each `player` and its `title`, if there were this many seats. */
  firstSeats(count) {
    return this.#seats.slice(0, count).map(({ player, title }) => ({ player, title }));
  }

  /** Seats the editor's code unless it has a seat already. People keep theirs if they can. */
  seatMyCode() {
    const { players } = this;
    if (players.includes(MY_CODE)) return;
    const firstBot = players.findIndex((player) => player !== HUMAN);
    this.seat(players.with(firstBot, MY_CODE)); // With no bot that is -1, the last seat.
  }

  /** Seats a shared bot in place of a built-in one, or else in a new seat, and keeps it on offer. */
  seatFriend(bot) {
    const [friend, { players }] = [addFriend(this.#game, bot), this];
    const near = players.map(closeness);
    const places = [
      players.indexOf(friend),
      players.findLastIndex(isBuiltIn),
      players.length < this.#range.most ? players.length : -1,
      near.lastIndexOf(Math.min(...near)),
    ];
    players[places.find((index) => index >= 0)] = friend;
    this.seat(players);
  }

  showGame(game) {
    const isSame = this.#game?.id === game.id;
    this.#game = game;
    if (isSame) return this.#show(this.#everyone);
    for (const seat of this.#seats) seat.clearStatus();
    const earlier = recall(`players.${game.id}`) ?? [];
    this.#show(earlier, earlier.length || USUAL_COUNT);
  }

  /** A seat for each of these players, as far as the game allows. */
  seat(players) {
    for (const [index, seat] of this.#seats.entries()) {
      if (seat.player !== players[index]) seat.clearStatus();
    }
    this.#show([...players, ...this.#everyone.slice(players.length)], players.length);
  }

  get #everyone() {
    return this.#seats.map((seat) => seat.player);
  }

  /** A game that is broken cannot say, and a typing mistake in it must not cost the line-up. */
  get #range() {
    const [fewest, most] = this.#game.players ?? [1, this.#seats.length];
    return { fewest, most };
  }

  #choose(index, player) {
    this.#show(this.#everyone.with(index, player));
  }

  #show(wanted, count = this.#count) {
    if (!this.#game) return;
    const [before, { fewest, most }] = [this.#count, this.#range];
    this.#count = Math.min(Math.max(count, fewest), most);
    for (const [index, seat] of this.#seats.entries()) {
      seat.show(this.#game, wanted[index], index < this.#count);
    }
    remember(`players.${this.#game.id}`, this.players);
    this.#showCount();
    offerBaselines(this.#game, this.#count);
    this.#onChange({ isResized: this.#count !== before });
  }

  #showCount() {
    const [count, { fewest, most }] = [this.#count, this.#range];
    const columns = count > MAX_IN_ONE_ROW ? Math.ceil(count / 2) : count;
    Object.assign(document.body.dataset, { seats: count, seatRows: Math.ceil(count / columns) });
    document.body.style.setProperty("--seat-columns", columns);
    stepper.hidden = fewest === most || !this.#game.players;
    const output = stepper.querySelector("output");
    // It is read aloud whenever it is set.
    if (output.value !== String(count)) output.value = count;
    // A button that is truly disabled would drop the keyboard's focus.
    fewer.ariaDisabled = count === fewest;
    more.ariaDisabled = count === most;
    rotate.hidden = count === 1;
    rotate.title = count === 2 ? "Swap seats" : "Move everyone on by one seat";
    rotate.ariaLabel = count === 2 ? "VS: swap seats" : "VS: rotate seats";
  }
}
