// A bot's files, picked or dropped, as [path, File] pairs, and sending them.

import { post } from "../api.js";
import { forContest, uploadLimit } from "../contest/contest-allowance.js";
import { inQueue } from "../queue-place.js";

const maxBytes = () => uploadLimit(Number(document.body.dataset.maxUploadBytes));
const MAX_FILES = Number(document.body.dataset.maxFiles);
const MAX_LISTED = Number(document.body.dataset.maxListed);
const CLUTTER = new RegExp(document.body.dataset.clutter, "i");
const bytesIn = (files) => files.reduce((sum, [, file]) => sum + file.size, 0);

export function pickedFiles(input) {
  return [...input.files]
    .map((file) => [file.webkitRelativePath || file.name, file])
    .filter(([path]) => !path.split("/").slice(1).some(isClutter));
}

/** Call this during the drop event: the browser empties `transfer` after it. */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return [...transfer.files].map((file) => [file.name, file]);
  const files = [];
  for (const entry of entries) await collect(entry, files);
  return files;
}

export async function uploadBot(all, { draft = false, start = "" } = {}) {
  const files = await withinLimits(all);
  const advice = "Leave out what the program does not need.";
  if (!files.length) throw new Error("There are no files in that.");
  if (files.length > MAX_FILES) {
    throw new Error(`That is more than the limit of ${MAX_FILES} files. ${advice}`);
  }
  if (bytesIn(files) > maxBytes()) {
    throw new Error(`That is larger than the limit of ${maxBytes() / 2 ** 20} MiB. ${advice}`);
  }
  const form = new FormData();
  for (const [path, file] of files) {
    form.append("files", file, "file");
    form.append("paths", path);
  }
  form.append("draft", draft);
  if (start) form.append("start", start);
  return inQueue(post(forContest("bots"), form));
}

/** Of a project that is too large, the server says which files are only its tools' output. */
async function withinLimits(files) {
  const fits = files.length <= MAX_FILES && bytesIn(files) <= maxBytes();
  if (fits || files.length === 1 || files.length > MAX_LISTED) return files;
  const top = `${files[0][0].split("/")[0]}/`;
  const skipped = files.every(([path]) => path.startsWith(top)) ? top.length : 0;
  const listing = await Promise.all(
    files.map(async ([path, file]) => ({
      path: path.slice(skipped),
      size: file.size,
      text: file.name === "package-lock.json" ? await file.text() : undefined,
    })),
  );
  const form = new FormData();
  form.append("listing", new Blob([JSON.stringify(listing)]));
  const wanted = new Set((await post(forContest("bots/wanted"), form)).paths);
  return files.filter(([path]) => wanted.has(path.slice(skipped)));
}

function isClutter(name) {
  return CLUTTER.test(name);
}

async function collect(entry, files) {
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
    return;
  }
  const reader = entry.createReader();
  // A folder is listed in batches, and then an empty one.
  while (files.length <= MAX_LISTED) {
    const children = await new Promise(reader.readEntries.bind(reader));
    if (!children.length) return;
    for (const child of children) if (!isClutter(child.name)) await collect(child, files);
  }
}
