// Draws Last Stone. The page calls these methods, and skips any that are missing.
GAME = {
  stones: 0, // Fractional while stones are fading away.
  caption: "",

  // Shows one state at once, which makes seeking instant.
  showState({ gameData }) {
    this.stones = gameData.stones;
    this.caption = gameData.turnDescription;
  },

  // The next state waits until this has finished.
  async processGameData(messageType, gameData) {
    const before = messageType === "initialGameState" ? gameData.stones : this.stones;
    this.caption = gameData.turnDescription;
    await TEST_ARENA.animate(500, (t) => {
      this.stones = before + (gameData.stones - before) * t;
    });
  },

  // Called on every frame. Positions are in a space of 1050 x 650.
  drawBoard() {
    const { context, scale } = TEST_ARENA;
    context.save();
    context.scale(scale, scale);
    context.fillStyle = "#16324a";
    context.fillRect(0, 0, 1050, 650);
    for (let stone = 0; stone < this.stones; stone++) {
      const x = 165 + (stone % 7) * 120;
      const y = 230 + Math.floor(stone / 7) * 130;
      const size = Math.min(1, this.stones - stone);
      context.fillStyle = `hsl(${30 + stone * 9} 70% 65%)`;
      context.beginPath();
      context.ellipse(x, y, 48 * size, 38 * size, stone, 0, 2 * Math.PI);
      context.fill();
    }
    context.fillStyle = "white";
    context.font = "bold 44px sans-serif";
    context.textAlign = "center";
    context.fillText(this.caption, 525, 105);
    context.restore();
  },

  // Called when a person must move.
  setHumanInputElements() {
    for (let count = 1; count <= Math.min(3, this.stones); count++) {
      const button = document.createElement("button");
      button.type = "button";
      button.textContent = `Take ${count}`;
      button.onclick = () => TEST_ARENA.sendMove(String(count));
      document.getElementById("humanInputElements").append(button);
    }
  },
};
