// The code pane: a draft for each game and language, saved at every change.

import { download } from "../../viewer/shared/dom.js";
import { chooseLanguage, chosenLanguage } from "../choices.js";
import { keep, kept } from "../memory.js";
import { showProblem } from "../problem.js";
import { onPick } from "../widgets.js";
import { draftOf } from "./drafts.js";
import { blamedLine } from "./error-lines.js";
import { fetchStarter, followStarter, knownStarter } from "./starters.js";

const MAX_BYTES = 500_000;
const MAX_SET_ASIDE = 10;
const MODES = { c: "c_cpp", cpp: "c_cpp" };
const pane = document.querySelector("#editorPane");
const toggle = document.querySelector("#showEditor");
const languages = document.querySelector("#language");
const note = document.querySelector("#editorNote");
const restore = document.querySelector("#restoreCode");
const editor = window.ace.edit("code", {
  theme: { cssClass: "ace-arena" },
  fontSize: 13,
  showPrintMargin: false,
  showFoldWidgets: false,
  enableKeyboardAccessibility: true,
  textInputAriaLabel: "Your code",
  readOnly: true,
});

/** Promises of Ace's sessions, by key. Each has its own undo history. */
const sessions = new Map();
const draftsBySession = new WeakMap();
/** For each session, its last comparison with the starter of a `version` of the game. */
const starterChecks = new WeakMap();
const editListeners = [];
/** By suffix, what opens a file that is not source. */
const otherOpeners = new Map();
let gameId = null;
let gameVersion = null;
let marked = null;

const keyOf = (language) => `draft.${gameId}.${language}`;
const suffixesOf = (option) => option.dataset.suffixes.split(" ");

export function showDraftFor(game) {
  const isSame = game.id === gameId;
  [gameId, gameVersion] = [game.id, game.version];
  if (isSame) showDraft().catch((error) => say(error.message, true));
  else switchDraft();
}

/** `listener` is called whenever the editor comes to show other text. */
export function onEdit(listener) {
  editListeners.push(listener);
}

/** Whether the editor shows this {language, source}. */
export function isShowing({ language, source }) {
  return language === languages.value && source === editor.getValue();
}

export function suffixOf(language) {
  return suffixesOf([...languages.options].find((option) => option.value === language))[0];
}

/** The code in the editor, as {language, source}. */
export async function currentCode() {
  return { language: languages.value, source: (await showDraft()).getValue() };
}

/** Marks the line that `text` blames, unless the editor no longer holds `code`. */
export function markError(code, text) {
  const { session } = editor;
  const blamed = blamedLine(code, text, knownStarter(gameId, code.language) ?? "");
  if (!blamed || !isShowing(code)) return;
  clearMark();
  const row = Math.min(blamed.line, session.getLength()) - 1;
  session.setAnnotations([{ row, text: blamed.why, type: "error" }]);
  marked = { session, id: session.highlightLines(row, row, "error-line").id };
  editor.scrollToLine(row, true);
  say(`Line ${row + 1}: ${blamed.why}`, true);
}

export function clearMark() {
  if (!marked) return;
  marked.session.clearAnnotations();
  marked.session.removeMarker(marked.id);
  marked = null;
  say("");
}

export function acceptFiles(suffix, open) {
  otherOpeners.set(suffix, open);
}

export const openEditor = () => setOpen(true);

/** Puts a file's text in the draft of its language. `files` is [path, File] pairs. */
export async function openInEditor(files) {
  try {
    const [[, file] = [], ...others] = await files;
    const isOurs = (suffix) => file?.name.toLowerCase().endsWith(suffix);
    const otherSuffix = [...otherOpeners.keys()].find(isOurs);
    if (otherSuffix && others.length === 0) return await otherOpeners.get(otherSuffix)(file);
    const option = [...languages.options].find((each) => suffixesOf(each).some(isOurs));
    if (!option || others.length || file.size > MAX_BYTES) {
      throw new Error("It takes one source file of up to 500 KB. Upload anything else to a seat.");
    }
    await openCode({ language: option.value, source: await file.text() }, `Opened ${file.name}.`);
  } catch (error) {
    showProblem("The editor cannot open that", error.message);
  }
}

/** Puts code in the draft of its language, whose own code can be brought back. */
export async function openCode({ language, source }, news) {
  languages.value = language;
  chooseLanguage(language);
  setOpen(true);
  replaceText(await showDraft(), source, news);
}

export function say(text, isError = false) {
  note.textContent = text;
  note.classList.toggle("error", isError);
}

/** The undo history ends with the page, so code that is replaced is also stored. */
const setAside = () => kept(`replaced.${pane.dataset.draft}`) ?? [];

function replaceText(session, text, news) {
  const others = setAside().filter((source) => source !== text);
  const current = [session.getValue()].filter((source) => source !== text);
  // Bringing code back goes through all of it in turn, and newly replaced code comes first.
  const order = setAside()[0] === text ? [...others, ...current] : [...current, ...others];
  keep(`replaced.${pane.dataset.draft}`, [...new Set(order)].slice(0, MAX_SET_ASIDE));
  if (current.length > 0) draftsBySession.get(session).keepReplaced(current[0]);
  restore.hidden = !setAside().length;
  session.markUndoGroup();
  session.doc.setValue(text);
  session.markUndoGroup();
  session.selection.moveTo(0, 0);
  editor.focus();
  say(`${news} Ctrl-Z brings your code back.`);
}

async function newSession(key, language) {
  let adopting = false;
  const draft = draftOf(gameId, language, {
    async newer(newer) {
      const { doc } = await sessions.get(key);
      adopting = true;
      if (newer !== doc.getValue()) doc.setValue(newer);
      adopting = false;
    },
    setAside(other, why) {
      const all = new Set([other, ...(kept(`replaced.${key}`) ?? [])]);
      keep(`replaced.${key}`, [...all].slice(0, MAX_SET_ASIDE));
      restore.hidden = !setAside().length;
      if (why) say(`${why} The button above brings it back.`);
    },
    problem: (text) => say(text, Boolean(text)),
  });
  const [id, version] = [gameId, gameVersion];
  const saved = await draft.load();
  const source = saved ?? (await fetchStarter(id, language));
  const session = window.ace.createEditSession(source);
  if (saved === null) starterChecks.set(session, { version });
  draftsBySession.set(session, draft);
  session.setOptions({
    useWorker: false,
    mode: `ace/mode/${MODES[language] ?? language}`,
    wrap: true,
    tabSize: language === "javascript" ? 2 : 4,
  });
  session.on("change", () => {
    clearMark();
    queueMicrotask(announceEdit);
    if (adopting) return; // Saving it back could undo the other tab's next key.
    // Replacing everything is two changes, and the empty text between them must not be saved.
    queueMicrotask(() => draft.save(session.getValue()));
  });
  return session;
}

function checkStarter(session, language) {
  if (starterChecks.get(session)?.version !== gameVersion) {
    const done = followStarter(session.doc, gameId, language, () =>
      say("The game's starter has changed. “Go back to the starter” opens the new one."),
    );
    starterChecks.set(session, { version: gameVersion, done });
  }
  return starterChecks.get(session).done;
}

function announceEdit() {
  for (const listener of editListeners) listener();
}

async function showDraft() {
  const language = languages.value;
  const key = keyOf(language);
  if (!sessions.has(key)) sessions.set(key, newSession(key, language));
  try {
    const session = await sessions.get(key);
    if (key === keyOf(language)) await checkStarter(session, language);
    if (key === keyOf(languages.value)) {
      editor.setSession(session);
      editor.setReadOnly(false);
      pane.dataset.draft = key;
      restore.hidden = !setAside().length;
      announceEdit();
    }
    return session;
  } catch (error) {
    sessions.delete(key);
    throw error;
  }
}

function switchDraft() {
  clearMark();
  say("");
  editor.setReadOnly(true); // Until it shows the right draft.
  showDraft().catch((error) => say(error.message, true));
}

function setOpen(open) {
  pane.hidden = !open;
  toggle.ariaExpanded = String(open);
  document.body.classList.toggle("editing", open);
}

languages.value = chosenLanguage();
languages.value ||= languages.options[0].value;
languages.addEventListener("change", () => {
  chooseLanguage(languages.value);
  switchDraft();
});
if (new URLSearchParams(location.search).has("contest")) keep("editorOpen", true);
setOpen(kept("editorOpen") ?? matchMedia("(min-width: 1140px)").matches);
toggle.addEventListener("click", () => {
  setOpen(pane.hidden);
  keep("editorOpen", !pane.hidden);
});
onPick(document.querySelector("#openCode"), pane.querySelector("[type=file]"), ({ files }) =>
  openInEditor([[files[0].name, files[0]]]),
);
document.querySelector("#saveCode").addEventListener("click", () =>
  currentCode().then(
    ({ language, source }) => download(`my_bot${suffixOf(language)}`, source),
    (error) => say(error.message, true),
  ),
);
document.querySelector("#resetCode").addEventListener("click", () =>
  Promise.all([showDraft(), fetchStarter(gameId, languages.value)]).then(
    ([session, text]) => replaceText(session, text, "This is the starter."),
    (error) => say(error.message, true),
  ),
);
restore.addEventListener("click", () =>
  replaceText(editor.session, setAside()[0], "This is code that was replaced."),
);
