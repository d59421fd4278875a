// Dragging a to-do to a new place in its section.
import { moveBeside } from "./act.js";

let dragged;

function spot(event) {
  const row = event.target.closest?.(".todo");
  if (!row || row === dragged || row.parentElement !== dragged?.parentElement) return {};
  const { top, height } = row.getBoundingClientRect();
  return { row, side: event.clientY < top + height / 2 ? "before" : "after" };
}

function unmark() {
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
}

document.addEventListener("dragstart", ({ target }) => {
  dragged = target.matches?.(".todo") ? target : null;
});

document.addEventListener("dragover", (event) => {
  const { row, side } = spot(event);
  unmark();
  if (!row) return;
  event.preventDefault();
  row.dataset.drop = side;
});

document.addEventListener("drop", (event) => {
  const { row, side } = spot(event);
  if (!row) return;
  event.preventDefault();
  moveBeside(dragged, side, row);
});

document.addEventListener("dragend", unmark);
