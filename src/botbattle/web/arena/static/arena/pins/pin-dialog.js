// The dialog that asks which moves are right or wrong in a position.

const dialog = document.querySelector("#pin");
const form = dialog.querySelector("form");
const { title, right, wrong, remembers } = form.elements;
const problem = dialog.querySelector("[role=alert]");

const movesIn = (field) => [
  ...new Set(field.value.split("\n").flatMap((line) => line.trim() || [])),
];

/**
 * `earlier` are the boards that came before it, which the person may choose to keep, and `story` says
 * where it is from. The dialog stays open until `save` has succeeded with the new pin.
 */
export function editPin(pin, { earlier = pin.earlier ?? [], story = "" }, save) {
  if (dialog.open) return;
  dialog.querySelector("p").textContent = story;
  dialog.querySelector("pre").textContent = pin.board;
  title.value = pin.name ?? "";
  right.value = (pin.right ?? []).join("\n");
  wrong.value = (pin.wrong ?? []).join("\n");
  remembers.checked = pin.earlier?.length > 0;
  remembers.closest("label").hidden = earlier.length === 0;
  problem.textContent = "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    const moves = { right: movesIn(right), wrong: movesIn(wrong) };
    try {
      const both = moves.right.find((move) => moves.wrong.includes(move));
      if (both) throw new Error(`“${both}” is in both lists. Take it out of one.`);
      const name = title.value.trim();
      await save({ ...pin, name, ...moves, earlier: remembers.checked ? earlier : [] });
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  dialog.showModal();
}

dialog.querySelector(".heading button").addEventListener("click", () => dialog.close());
dialog.querySelector("#swapMoves").addEventListener("click", () => {
  [right.value, wrong.value] = [wrong.value, right.value];
});
