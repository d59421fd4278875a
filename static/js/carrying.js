// Carries a row of Upcoming to another day. gestures.js says when.
import { boxOf, moveToDay } from "./act.js";
import { element } from "./dom.js";

// The row that is being carried: what it stands for, its day, and the copy of its title.
let carried;

const dateOf = (day) => (day?.matches("a") ? day : day?.querySelector("h3"))?.dataset.date;

// Returns the element of the day that holds this one, in the grid or in the small calendar.
const dayAround = (inner) => inner?.closest(".agenda-days > div, .small-calendar > a");

export const canCarry = (row) => Boolean(dayAround(row));

export function lift(row) {
  const textContent = row.querySelector(".title").textContent;
  const copy = element("div", { className: "lifted", ariaHidden: "true", textContent });
  // These are read now, since the answer to an earlier drop may replace the row meanwhile.
  carried = { pick: boxOf(row).value, from: dateOf(dayAround(row)), copy };
  document.body.append(copy);
}

// Moves the copy to the pointer, and marks the day there if the row can be dropped on it.
export function carryTo(x, y) {
  carried.copy.style.left = `${x}px`;
  carried.copy.style.top = `${y}px`;
  unmark();
  const day = dayAround(document.elementFromPoint(x, y));
  const date = dateOf(day);
  carried.to = date === carried.from ? undefined : date;
  if (carried.to) day.dataset.dropDay = "";
}

export function drop() {
  if (carried.to) moveToDay(carried.pick, carried.to);
}

export function putBack() {
  carried?.copy.remove();
  carried = null;
  unmark();
}

function unmark() {
  document.querySelector("[data-drop-day]")?.removeAttribute("data-drop-day");
}
