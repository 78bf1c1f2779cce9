// What the page needs to know of a match, gathered from its messages in either format.

/** By a forfeit's `reason`. */
export const FORFEITS = {
  invalid_move: "invalid move",
  timeout: "out of time",
  crash: "crashed",
  memory: "out of memory",
  output: "printed too much",
};

export class MatchNotes {
  /** Who sat in each seat. */
  names = [];
  options = {};
  /** Each has `player`, `reason`, `detail`, `log`, `turn`, and whether the others `playedOn`. */
  forfeits = [];
  result = null;
  /** By turn, how many messages had come by its end. */
  messagesBy = [];
  count = 0;
  #unsettled = [];
  #lastLogs = new Map();

  add(message) {
    const { messageType, turn } = message;
    this.count += 1;
    if (messageType === "matchStart") {
      this.names = message.players.map(({ name }) => name);
      this.options = message.game.options ?? {};
    }
    // A person is not sent a rival's log in a game with hidden information.
    if (messageType === "invalidMove" && turn) this.#lastLogs.set(turn.player, turn.stderr);
    if (messageType === "playerOut") this.#unsettled.push(message);
    if (messageType === "initialGameState" || messageType === "midGameState") {
      this.#settle(true);
      this.messagesBy.push(this.count);
    }
    if (messageType === "matchResult") this.#end(message);
  }

  #end(result) {
    // Format 1 has no ranks and no playerOut: whoever did not win has forfeited.
    if (!("ranks" in result) && FORFEITS[result.reason]) {
      const seats = this.names.map((_, index) => ({ ...result, player: index + 1 }));
      this.#unsettled = seats.filter(({ player }) => player !== result.winner);
    }
    this.#settle(false);
    this.result = result;
  }

  #settle(playedOn) {
    for (const { player, reason, detail } of this.#unsettled.splice(0)) {
      const log = this.#lastLogs.get(player)?.join("\n") ?? "";
      this.forfeits.push({ player, reason, detail, log, turn: this.messagesBy.length, playedOn });
    }
  }
}
