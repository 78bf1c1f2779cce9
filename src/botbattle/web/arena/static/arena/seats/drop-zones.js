// Dragging files over the page splits it up, with a part for the editor and for each seat.

import { droppedFiles } from "./bot-files.js";

const zones = document.querySelector("#dropZones");

/** `onDrop` gets "editor" or the seat's number, and a promise of the files. */
export function acceptDrops(onDrop) {
  addEventListener("dragenter", (event) => {
    if (event.dataTransfer.types.includes("Files")) showDropZones();
  });
  // No pointer event comes during a drag, so one means that the drag ended unseen.
  zones.addEventListener("pointermove", hide);
  // Safari does not say where a drag went, but one zone is entered before the other is left.
  let entered = null;
  for (const zone of zones.querySelectorAll("[data-target]")) {
    zone.addEventListener("dragenter", () => {
      entered = zone;
    });
    zone.addEventListener("dragover", (event) => {
      event.preventDefault();
      zone.classList.add("over");
    });
    zone.addEventListener("dragleave", () => {
      zone.classList.remove("over");
      if (zone === entered) hide();
    });
    zone.addEventListener("drop", (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      hide();
      onDrop(zone.dataset.target, droppedFiles(event.dataTransfer));
    });
  }
}

export function showDropZones() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const zone of zones.querySelectorAll("[data-seat]")) {
    zone.hidden = Number(zone.dataset.seat) > Number(document.body.dataset.seats);
  }
  zones.hidden = false;
}

function hide() {
  zones.hidden = true;
}
