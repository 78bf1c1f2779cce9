// One seat's card: who sits there, and uploading a bot to it.

import { captionOf } from "../editor/my-code.js";
import { hideProblem, showProblem, showQuestion } from "../problem.js";
import { onPick } from "../widgets.js";
import { pickedFiles, uploadBot } from "./bot-files.js";
import { defaultPlayer, HUMAN, loadUploads, offer, seatChoices } from "./players.js";

const whichFile = ([example]) =>
  "It could start in any of these. Choose one.\n\nTo settle it for good, add a file named " +
  `botbattle.toml at the top of the project, with a line such as:\nstart = "${example}"`;

export class Seat {
  building = false;
  #card;
  #number;
  #select;
  #status;
  #onChoose;

  /** `onChoose` is given the player that is wanted here, at any change to the seat. */
  constructor(card, number, onChoose) {
    this.#card = card;
    this.#number = number;
    this.#select = card.querySelector("select");
    this.#status = card.querySelector(".status");
    this.#onChoose = onChoose;
    this.#select.addEventListener("change", () => {
      this.clearStatus();
      onChoose(this.player);
    });
    for (const kind of ["files", "folder"]) {
      const input = card.querySelector(`input.${kind}`);
      onPick(card.querySelector(`.pick-${kind}`), input, () => this.upload(pickedFiles(input)));
    }
  }

  get player() {
    return this.#select.value;
  }

  get title() {
    return this.#select.selectedOptions[0]?.text;
  }

  /** Seats the wanted player, or a default if that one is not on offer. */
  show(game, wanted, isInUse) {
    const preferred = [wanted, defaultPlayer(game, this.#number), HUMAN];
    offer(this.#select, seatChoices(game, this.#number), preferred);
    this.#card.hidden = !isInUse;
    this.#card.classList.toggle("human", this.player === HUMAN);
    this.showVersion();
  }

  showVersion() {
    this.#card.querySelector(".version").textContent = captionOf(this.player);
  }

  clearStatus() {
    if (!this.building) this.#status.textContent = this.#status.title = "";
  }

  async upload(files, start) {
    if (this.building) return;
    hideProblem();
    this.#report("Building…", true);
    try {
      const bot = await uploadBot(await files, { start });
      await loadUploads();
      this.#report(`Starts in ${bot.startFile}`, false, `upload:${bot.id}`);
    } catch (error) {
      const choices = error.startFiles ?? [];
      const answers = choices.map((file) => [file, () => this.upload(files, file)]);
      if (answers.length) showQuestion("Which file is the bot?", whichFile(choices), answers);
      else showProblem(`Player ${this.#number}'s upload cannot play yet`, error.message);
      this.#report(answers.length ? "Choose a file" : "Upload failed", false);
    }
  }

  #report(text, building, player = this.player) {
    this.building = building;
    this.#status.textContent = this.#status.title = text;
    this.#card.classList.toggle("building", building);
    this.#onChoose(player);
  }
}
