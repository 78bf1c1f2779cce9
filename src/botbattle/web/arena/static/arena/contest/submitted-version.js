// Opening a version that was submitted to a contest in the editor.

import { download } from "../../viewer/shared/dom.js";
import { get, getFile } from "../api.js";
import { openCode } from "../editor/editor.js";
import { showProblem } from "../problem.js";

/** `showGame(id)` promises whether that game, and so its draft, is now on screen. */
export async function openSubmittedVersion(id, showGame) {
  const path = `contests/submissions/${encodeURIComponent(id)}`;
  try {
    const { number, game, language, fileCount, text } = await get(`${path}/text`);
    if (text === null) return offerDownload(path, number, fileCount);
    if (!(await showGame(game))) throw new Error("The Arena cannot play its game just now.");
    await openCode({ language, source: text }, `This is the version ${number} that was submitted.`);
  } catch (error) {
    showProblem("That version did not open", error.message);
  }
}

function offerDownload(path, number, fileCount) {
  const save = () =>
    getFile(`${path}/source.zip`).then(
      (zip) => download(`version-${number}.zip`, zip),
      (error) => showProblem("It did not download", error.message),
    );
  showProblem(
    `Version ${number} ${fileCount > 1 ? `has ${fileCount} files` : "is not source code"}`,
    "The editor holds one source file, so it still shows your own code. Download the version to " +
      "work on it, and upload it to a seat to play it here.",
    [["Download it", save]],
  );
}
