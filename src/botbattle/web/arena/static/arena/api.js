// Requests to the server.

import { askForLogin } from "./login.js";
import { user } from "./memory.js";

const LOGIN_ENDED = "Your login has ended.";

/** A refusal in the server's words, or with status 0, a failure to reach it. */
class ApiError extends Error {
  constructor(message, status, startFiles = []) {
    super(message);
    this.status = status;
    /** The files that an upload could start in, if the server cannot tell which. */
    this.startFiles = startFiles;
  }
}

export function get(path) {
  return request(path, {});
}

export function getFile(path) {
  return request(path, {}, "blob");
}

// Browsers refuse to carry on a larger request after its page has closed.
const MAX_LASTING_LENGTH = 15_000;

/** `body` is a FormData, or anything that JSON can hold. */
export function post(path, body, outlastsPage = false) {
  const headers = { "X-CSRFToken": document.body.dataset.csrfToken };
  if (body instanceof FormData) return request(path, { method: "POST", headers, body });
  headers["Content-Type"] = "application/json";
  const json = JSON.stringify(body);
  const keepalive = outlastsPage && json.length < MAX_LASTING_LENGTH;
  return request(path, { method: "POST", headers, body: json, keepalive });
}

async function request(path, settings, kind = "json") {
  let response;
  try {
    response = await fetch(`/api/${path}`, settings);
    if (response.ok) return response.status === 204 ? null : await response[kind]();
  } catch {
    throw new ApiError("The server did not answer. Is it running, and are you online?", 0);
  }
  if (response.status === 401 && user) {
    askForLogin(
      `${LOGIN_ENDED} This tab keeps your code, and saves it once you log in here again.`,
    );
    throw new ApiError(LOGIN_ENDED, response.status);
  }
  const refusal = await response.json().catch(() => ({}));
  const message = refusal.detail ?? `The server said ${response.status}.`;
  throw new ApiError(message, response.status, refusal.startFiles);
}
