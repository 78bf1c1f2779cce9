// Small things that several parts of the page do.

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Makes `button` open the hidden file `input`. */
export function onPick(button, input, handle) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) handle(input);
    input.value = ""; // Or picking the same file after an edit would do nothing.
  });
}

export function dateOf(time) {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "long" });
}

for (const dialog of document.querySelectorAll("dialog")) {
  // A dialog's content fills it, so only a press on the backdrop has it as the target.
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
}
