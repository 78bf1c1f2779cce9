// A viewer in the original system's style: sloppy mode, jQuery, drawables and wall-clock animation.
// biome-ignore-all lint/complexity/useArrowFunction: arguments.callee needs real functions
// biome-ignore-all lint/complexity/noArguments: old viewers loop with arguments.callee
// biome-ignore-all lint/complexity/useDateNow: old viewers time their motion with new Date()
// biome-ignore-all lint/style/useTemplate: this is how strings were joined then

GAME = {
  SHEET: "/game/FrogRace/resources/images/sprites.png",
  FRAME: 160, // The side of one frame on the sheet.
  SIZE: 92,
  STEP: 84,
  LANES: [235, 425],
  HOP_MS: 450,

  placeX: function (place) {
    return 63 + place * this.STEP - this.SIZE / 2;
  },

  sprite: function (row, frames, loaded) {
    return new drawableSprite({
      imageSrc: this.SHEET,
      loadedCallback: loaded,
      x: 0,
      y: 0,
      width: this.SIZE,
      height: this.SIZE,
      sourceX: 0,
      sourceY: row * this.FRAME,
      sourceWidth: frames * this.FRAME,
      sourceHeight: this.FRAME,
      numberOfFrames: frames,
      ticksPerFrame: 5,
    });
  },

  resetGameboard: function (callback) {
    var waiting = 5;
    var loaded = function () {
      if (--waiting === 0) callback();
    };
    this.pond = "";
    this.description = "";
    this.background = new drawableImage({
      imageSrc: "game/FrogRace/resources/images/pond.png",
      loadedCallback: loaded,
      x: 0,
      y: 0,
      width: 1050,
      height: 650,
    });
    this.banner = new drawableRectangle({
      x: 255,
      y: 40,
      width: 540,
      height: 64,
      borderWidth: 4,
      fillStyle: "#fdf6e3",
      strokeStyle: "#8a5a2b",
    });
    this.frogs = [this.sprite(0, 4, loaded), this.sprite(1, 4, loaded)];
    this.splash = this.sprite(2, 4, loaded);
    this.splash.visible = false;
    this.pad = this.sprite(3, 1, loaded);
    $.each(this.frogs, function (lane, frog) {
      frog.x = GAME.placeX(0);
      frog.y = GAME.LANES[lane];
      frog.done = true;
    });
  },

  drawBoard: function () {
    var context = TEST_ARENA.context;
    var scale = TEST_ARENA.scale;
    this.background.draw(context);
    $.each(this.LANES, function (_, y) {
      var place;
      for (place = 1; place < GAME.pond.length - 1; place++) {
        GAME.pad.x = GAME.placeX(place);
        GAME.pad.y = y + 18;
        if (GAME.pond.charAt(place) === "o") GAME.pad.draw(context);
      }
    });
    this.frogs[0].draw(context);
    this.frogs[1].draw(context);
    this.splash.draw(context);
    this.banner.draw(context);
    context.textAlign = "center";
    context.fillStyle = "#4a3218";
    context.font = "bold " + 21 * scale + "px Georgia, serif";
    context.fillText(this.description, 525 * scale, 80 * scale, 520 * scale);
    context.fillStyle = "#ffffff";
    $.each(this.LANES, function (lane, y) {
      context.fillText("Player " + (lane + 1), 525 * scale, (y + 135) * scale);
    });
  },

  processGameData: function (messageType, gameData, callback) {
    this.pond = gameData.pond;
    this.description = gameData.description;
    GLOBAL.appendDivToHtmlElementById("moveList", gameData.description);
    if (messageType === "finalGamestate") GLOBAL.eventLog.logMessage("status", this.description);
    callback();
  },

  processDebugData: function (_messageType, debugData, callback) {
    GLOBAL.appendDivToHtmlElementById("boardList", debugData.board);
    GLOBAL.appendDivToHtmlElementById("stdout", debugData.stdout);
    GLOBAL.appendArrayOfDivsToHtmlElementById("stderr", debugData.stderr);
    callback();
  },

  processAnimatableEvent: function (event, callback) {
    this[event.event](this.frogs[event.data.player - 1], event.data, callback);
  },

  hop: function (frog, data, callback) {
    var started = new Date().getTime();
    frog.done = false;
    (function () {
      var part = Math.min(1, (new Date().getTime() - started) / GAME.HOP_MS);
      frog.x = GAME.placeX(data.from + (data.to - data.from) * part);
      frog.y = GAME.LANES[data.player - 1] - 280 * part * (1 - part);
      if (part === 1 && frog.done) callback();
      else requestAnimFrame(arguments.callee);
    })();
  },

  sink: function (frog, data, callback) {
    $.extend(this.splash, { x: frog.x, y: frog.y + 10, visible: true, done: false });
    frog.visible = false;
    (function () {
      if (!GAME.splash.done) return requestAnimFrame(arguments.callee);
      GAME.splash.visible = false;
      $.extend(frog, { x: GAME.placeX(data.to), visible: true });
      callback();
    })();
  },

  setHumanInputElements: function () {
    $.each(["Hop 1", "Hop 2", "Hop 3 (may slip)"], function (i, text) {
      var choice = $('<input type="radio" name="hop">').val(i + 1);
      $("<label>")
        .css("margin-right", "1em")
        .append(choice.prop("checked", i === 0), " " + text)
        .appendTo("#humanInputElements");
    });
  },

  getMoveFromHumanInputElements: function () {
    return "hop;" + $("input[name=hop]:checked").val();
  },

  setExtraGameControls: function () {
    var isRacing = TEST_ARENA.state === "gameStarted";
    $("#extraGameControls").text(isRacing ? "The first frog to reach the flags wins." : "");
  },
};
