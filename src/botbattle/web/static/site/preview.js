// Shows what a form would do, as it is filled in.

const PAUSE_MS = 250;

export function keepPreview(form, place) {
  let [timer, request] = [0, null];
  async function show() {
    request?.abort();
    request = new AbortController();
    const sent = { method: "POST", body: new FormData(form), signal: request.signal };
    const response = await fetch(form.dataset.preview, sent);
    if (response.status !== 200 || response.redirected) return;
    const drawn = new DOMParser().parseFromString(await response.text(), "text/html");
    place.replaceChildren(...drawn.body.childNodes);
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    // A failure leaves the last preview. Saving the form will tell of it.
    timer = setTimeout(() => show().catch(() => {}), PAUSE_MS);
  });
}
