// The Share dialog: replays as links and files, and bots under a code.

import { download, element } from "../viewer/shared/dom.js";
import { get, getFile, post } from "./api.js";
import { buildMyCodeAs, MY_CODE } from "./editor/my-code.js";
import { ownBotChoices } from "./seats/players.js";
import { dateOf, onPick } from "./widgets.js";

const MAX_BYTES = Number(document.body.dataset.maxReplayBytes);
const dialog = document.querySelector("#share");
const part = (id) => dialog.querySelector(`#${id}`);

const spelt = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;
const logs = () => `logs=${part("withLogs").checked}`;

/** `currentMatch()` and `currentGame()` are on screen. `showReplay` and `showGame` change them. */
export function offerSharing({ lineup, currentMatch, currentGame, showReplay, showGame }) {
  document.querySelector("#showShare").addEventListener("click", () => {
    reset(currentMatch());
    dialog.showModal();
    listShares().catch(() => {}); // Whatever is pressed next will say what is wrong.
  });
  onClick("makeLink", async () => {
    const { id, turn } = currentMatch();
    const { link, expires } = await post(`matches/${id}/share?${logs()}`);
    await reveal("link", link + (part("atTurn").checked ? `#turn=${turn}` : ""), expires);
  });
  part("present")?.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const { url } = await post(`matches/${currentMatch().id}/share?logs=false`);
      event.target.share.value = url.split("/").at(-1);
      event.target.submit();
    });
  });
  for (const kind of ["jsonl", "html"]) {
    onClick(`save-${kind}`, async () => {
      const { id, game } = currentMatch().shown;
      download(`${game}.${kind}`, await getFile(`matches/${id}/replay.${kind}?${logs()}`));
    });
  }
  onPick(part("openReplay"), part("replayFile"), ({ files: [file] }) =>
    attempt(async () => {
      await showReplay(await post("replays", await replayForm(file)));
      dialog.close();
    }),
  );
  onClick("makeCode", async () => {
    const chosen = part("ownBot").value;
    const built = chosen === MY_CODE ? await buildMyCodeAs(part("botName").value) : null;
    const { code, expires } = await post(
      `bots/${built?.id ?? chosen.replace("upload:", "")}/share?${new URLSearchParams({ game: currentGame() })}`,
    );
    await reveal("botCode", spelt(code), expires);
  });
  part("ownBot").addEventListener("change", ({ target }) => {
    part("botName").hidden = target.value !== MY_CODE;
  });
  part("friend").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const code = part("friendCode").value.replace(/[^a-z0-9]/gi, "");
      if (!code) throw new Error("A code is eight letters and digits.");
      const bot = await get(`shared-bots/${code}`);
      if (bot.game && !(await showGame(bot.game))) {
        throw new Error(`${bot.name} is a bot for ${bot.game}, which cannot be played just now.`);
      }
      lineup.seatFriend(bot);
      dialog.close();
    });
  });
}

function reset(match) {
  part("thisReplay").disabled = !match || match.running;
  part("noReplay").hidden = !part("thisReplay").disabled;
  part("turnNumber").textContent = match?.turn ?? 0;
  part("ownBot").replaceChildren(...ownBotChoices());
  part("botName").hidden = false;
  part("shareProblem").textContent = "";
  hideMade();
}

function hideMade() {
  for (const made of dialog.querySelectorAll(".made")) made.hidden = true;
}

async function listShares() {
  const shares = await get("shares");
  part("shares").hidden = !shares.length;
  part("shares")
    .querySelector("ul")
    .replaceChildren(...shares.map(rowFor));
}

function rowFor({ key, kind, name, expires }) {
  const title = kind === "bot" ? `${name}: ${spelt(key)}` : name;
  const what =
    kind === "bot" ? title : element("a", { href: `/replays/${key}`, target: "_blank" }, title);
  const withdraw = async () => {
    await post(`shares/${key}/withdraw`);
    hideMade();
    await listShares();
  };
  const settings = {
    type: "button",
    ariaLabel: `Withdraw ${title}`,
    click: () => attempt(withdraw),
  };
  return element(
    "li",
    {},
    element("span", {}, what, element("small", {}, `until ${dateOf(expires)}`)),
    element("button", settings, "Withdraw"),
  );
}

function onClick(id, action) {
  part(id).addEventListener("click", () => attempt(action));
}

async function attempt(action) {
  if (dialog.ariaBusy) return;
  dialog.ariaBusy = "true";
  part("shareProblem").textContent = "";
  try {
    await action();
  } catch (error) {
    part("shareProblem").textContent = error.message;
    part("shareProblem").scrollIntoView({ block: "nearest" });
  }
  dialog.ariaBusy = null;
}

async function reveal(id, value, expires) {
  listShares().catch(() => {});
  const field = Object.assign(part(id), { value });
  const note = field.nextElementSibling;
  note.textContent = `It works until ${dateOf(expires)}.`;
  field.parentElement.hidden = false;
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(value);
    note.prepend("Copied. ");
  } catch {
    // Plain HTTP has no clipboard. The text is selected, ready to copy.
  }
}

async function replayForm(file) {
  const isPage = /\.html?$/i.test(file.name);
  const data = isPage ? replayIn(await file.text()) : file;
  if (data.size > MAX_BYTES) {
    throw new Error(`A replay can be at most ${MAX_BYTES / 2 ** 20} MiB. Try: botbattle view FILE`);
  }
  const form = new FormData();
  form.append("file", data, file.name);
  return form;
}

/** DOMParser runs none of the page's scripts. */
function replayIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  try {
    const { messages } = JSON.parse(page.querySelector("#bb-contents").textContent);
    return new Blob(messages.map((message) => `${JSON.stringify(message)}\n`));
  } catch {
    throw new Error("That page is not a replay from Bot!Battle!.");
  }
}
