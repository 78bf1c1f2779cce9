// Loading a game's script and calling its methods, so that no mistake in it stops the player.

const { arena, clock, faults, stage } = viewer;
const PATIENCE_MS = 10_000;
const PATIENCE_ONCE_STUCK_MS = 500;
// A hurried clock uses up its patience at once, while a picture still takes real time to load.
const REAL_PATIENCE_MS = 2000;

const stuckMethods = new Set();
let textViewer = null;
let source = "";
let drawing = false;

function current() {
  // Not `window.GAME`, which would miss `const GAME`.
  return textViewer ?? GAME;
}

function isDefined() {
  try {
    return Boolean(current());
  } catch {
    return false;
  }
}

const has = (method) => typeof current()?.[method] === "function";

function definitionLine(method) {
  const at = source.indexOf(String(current()[method]));
  return at < 0 ? undefined : source.slice(0, at).split("\n").length;
}

function reportFailure(method, error, how = "failed") {
  faults.report(`GAME.${method} ${how}`, error, faults.lineOf(error) ?? definitionLine(method));
}

/** Calls a method that takes no callback, and returns its value. */
function call(method, ...given) {
  if (!has(method)) return undefined;
  try {
    const value = clock.as({ method }, () => current()[method](...given));
    if (value instanceof Promise) value.catch((error) => reportFailure(method, error));
    return value;
  } catch (error) {
    reportFailure(method, error);
    return undefined;
  }
}

/** Calls `giveUp` once a method has taken too long. Returns a function that ends the watch. */
function watch(method, giveUp) {
  const wasStuck = stuckMethods.has(method);
  const realDeadline = clock.realNow() + (wasStuck ? 0 : REAL_PATIENCE_MS);
  const check = () => {
    if (clock.realNow() >= realDeadline) giveUp();
    else timer = clock.after(PATIENCE_ONCE_STUCK_MS, check);
  };
  let timer = clock.after(wasStuck ? PATIENCE_ONCE_STUCK_MS : PATIENCE_MS, check);
  return () => clock.cancel(timer);
}

/** Calls a method with copies of `data`, and resolves when it has finished, well or badly. */
function finish(method, data, { takesCallback = true } = {}) {
  if (!has(method)) return undefined;
  return new Promise((resolve) => {
    const endWatch = watch(method, () => {
      stuckMethods.add(method);
      reportFailure(method, undefined, "never called its callback, so the player went on");
      resolve();
    });
    const abandon = () => {
      endWatch();
      resolve();
    };
    const fail = (error, how) => {
      reportFailure(method, error, how);
      abandon();
    };
    const callback = (error) => {
      stuckMethods.delete(method);
      if (error) fail(error, "reported an error");
      else abandon();
    };
    const given = [...JSON.parse(JSON.stringify(data)), ...(takesCallback ? [callback] : [])];
    try {
      const value = clock.as({ method, abandon }, () => current()[method](...given));
      if (typeof value?.then === "function") {
        value.then(
          () => callback(),
          (error) => fail(error),
        );
      } else if (!takesCallback) callback();
    } catch (error) {
      fail(error);
    }
  });
}

function draw(seen) {
  if (drawing && has("drawBoard")) stage.paint(() => call("drawBoard"), seen);
}

clock.onTick = (seen) => {
  // Only games in the old style depend on being drawn to get on with an animation.
  if (seen || !has("showState")) draw(seen);
};

clock.onError = (error, owner) => {
  if (!owner) return faults.report("A timer failed", error);
  reportFailure(owner.method, error, "started something that failed");
  // The callback that it would have led to is not coming.
  return owner.abandon?.();
};

stage.onResize = () => {
  draw(true);
  return drawing && has("drawBoard");
};

function runScript() {
  let failure = null;
  const notice = (event) => {
    failure = [event.error ?? event.message, faults.lineOf(event.error) ?? event.lineno];
  };
  window.addEventListener("error", notice);
  // A script of its own keeps sloppy mode, global variables and the file's line numbers.
  document.body.append(viewer.element("script", { text: `${source}\n//# sourceURL=game.js` }));
  window.removeEventListener("error", notice);
  return failure ?? (isDefined() ? null : ["it must set GAME = { … }"]);
}

function reportStrayErrors() {
  const report = (error) => {
    if (faults.lineOf(error)) faults.report("The game's viewer failed", error);
  };
  window.addEventListener("error", (event) => report(event.error));
  window.addEventListener("unhandledrejection", (event) => report(event.reason));
}

viewer.game = {
  has,
  call,
  finish,

  load(script) {
    source = script ?? "";
    const failure = script === null ? null : runScript();
    if (failure) faults.reportLoadFailure(...failure);
    if (failure || script === null) textViewer = viewer.startTextViewer();
    reportStrayErrors();
    call("setExtraGameControls");
  },

  setPageState(state) {
    if (state === arena.state) return;
    arena.state = state;
    viewer.part("player").dataset.pageState = state;
    call("setExtraGameControls");
    viewer.tellHost({ type: "pageState", state });
  },

  async reset() {
    viewer.game.stopDrawing();
    await finish("resetGameboard", []);
    drawing = true;
    draw(true);
  },

  draw: () => draw(true),

  stopDrawing() {
    drawing = false;
    stage.clear();
  },
};
