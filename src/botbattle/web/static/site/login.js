// Logging in again over the page, so that what was typed or chosen in it stays.

import { user } from "../arena/memory.js";

const LOGIN = "/accounts/login";
const LOGGED_IN_AGAIN = "/accounts/school/again";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function load(request) {
  const response = await fetch(LOGIN, request);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Resolves to whether the page's user is logged in again. */
export function logInAgain() {
  const dialog = make("dialog", { className: "card", ariaLabel: "Log in again" });
  const problem = make("p", { className: "message error", role: "alert", hidden: true });
  const fields = make("div");
  const cancel = make("button", { textContent: "Not now", onclick: () => dialog.close() });
  dialog.append(
    make("h2", { textContent: "Your login has ended" }),
    make("p", { textContent: "Nothing is lost. Log in, and it is sent as you left it." }),
    problem,
    fields,
    cancel,
  );

  function complain(text) {
    Object.assign(problem, { textContent: text, hidden: !text });
  }

  async function ask(request) {
    const page = await load(request).catch(() => null);
    if (!page) return complain("The server cannot be reached. Try again in a moment.");
    const now = page.body.dataset.user;
    if (now === user) return dialog.close("again");
    if (now) return location.reload(); // What this page holds is someone else's.
    const form = page.querySelector("main form");
    complain(form ? "" : page.querySelector("main p")?.textContent);
    if (!form) return;
    // The page behind may have fields of the same names.
    for (const each of form.querySelectorAll("[id]")) each.id += "-again";
    for (const label of form.querySelectorAll("label")) label.htmlFor += "-again";
    form.className = "stack";
    const school = [...page.querySelectorAll("[data-school-logins] > *")];
    for (const link of school.filter((each) => each.href)) {
      Object.assign(link, { search: `next=${LOGGED_IN_AGAIN}`, target: "_blank" });
    }
    form.prepend(...school);
    fields.replaceChildren(form);
    form.querySelector(request ? "[type=password]" : "[name=username]").focus();
  }

  /** The school's login happens in another tab. */
  async function lookAgain() {
    const page = await load().catch(() => null);
    if (page?.body.dataset.user) ask();
  }

  addEventListener("focus", lookAgain);
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.target.querySelector("button");
    button.disabled = true;
    await ask({ method: "POST", body: new FormData(event.target) });
    button.disabled = false;
  });
  document.body.append(dialog);
  dialog.showModal();
  ask();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      removeEventListener("focus", lookAgain);
      dialog.remove();
      resolve(dialog.returnValue === "again");
    });
  });
}
