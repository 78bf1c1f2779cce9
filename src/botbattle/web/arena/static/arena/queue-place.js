// Says where a request stands in the server's queue, while it waits there.

import { get } from "./api.js";

const ASK_MS = 700;
const shown = document.querySelector("#queuePlace");
let pending = 0;
let timer = 0;

export async function inQueue(request) {
  if (pending++ === 0) timer = setInterval(showPlace, ASK_MS);
  try {
    return await request;
  } finally {
    if (--pending === 0) {
      clearInterval(timer);
      shown.textContent = "";
    }
  }
}

async function showPlace() {
  const { place } = await get("queue").catch(() => ({}));
  const text = pending && place ? `You are number ${place} in the queue` : "";
  if (shown.textContent !== text) shown.textContent = text;
}
