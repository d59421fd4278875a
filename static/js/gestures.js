// On a row: swipe right to tick it and left to snooze it, and drag it to a new place.
// A finger holds the row first to drag it. Holding it and letting go selects it.
import { act, moveBeside } from "./act.js";
import { pick } from "./picking.js";

const HOLD_MS = 400;
// In pixels: the least that counts as a move, and as a whole swipe.
const SLOP = 10;
const SWIPE = 90;
// In pixels: how near the window's bottom a drag scrolls the page, and by how much at each move.
const EDGE = 130;
const SCROLL = 12;

// The press that is going on: its row, where it began, and which gesture it has become.
let press;
let endedAt = -Infinity;

document.addEventListener("pointerdown", (event) => {
  const { target } = event;
  const row = target.closest(".todo");
  end();
  endedAt = -Infinity;
  if (!row || event.button || !event.isPrimary || target.closest(".inside")) return;
  press = { row, x: event.clientX, y: event.clientY, isMouse: event.pointerType === "mouse" };
  if (!press.isMouse) press.timer = setTimeout(() => become("held"), HOLD_MS);
});

function become(gesture) {
  clearTimeout(press.timer);
  press.gesture = gesture;
  press.row.dataset.gesture = gesture;
}

// Returns the gesture that a press begins by moving this way, or null if it is only scrolling.
function gestureFor(dx, dy) {
  const { row, isMouse, gesture } = press;
  if (isMouse || gesture === "held") return "ordered" in row.dataset ? "drag" : null;
  const isSideways = Math.abs(dx) > Math.abs(dy);
  return isSideways && row.matches(".open, .expected") ? "swipe" : null;
}

function scrollNearEdge(y) {
  if (y < EDGE / 2) scrollBy(0, -SCROLL);
  else if (y > innerHeight - EDGE) scrollBy(0, SCROLL);
}

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!press) return;
  const { row } = press;
  const dx = clientX - press.x;
  const dy = clientY - press.y;
  if (!["drag", "swipe"].includes(press.gesture)) {
    if (Math.hypot(dx, dy) < SLOP) return;
    const gesture = gestureFor(dx, dy);
    if (!gesture) return end();
    become(gesture);
  }
  if (press.gesture === "swipe") {
    row.style.setProperty("--swiped", `${dx}px`);
    row.dataset.swipe = dx > 0 ? "Done" : "Snooze";
    row.toggleAttribute("data-far", Math.abs(dx) >= SWIPE);
  } else {
    markDrop(clientY);
    scrollNearEdge(clientY);
  }
});

// Marks the row beside which the dragged one would be dropped, and on which side.
function markDrop(y) {
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  const rows = [...document.querySelectorAll("[data-ordered]")];
  const under = rows.find((each) => y < each.getBoundingClientRect().bottom) ?? rows.at(-1);
  const { top, height } = under.getBoundingClientRect();
  if (under !== press.row) under.dataset.drop = y < top + height / 2 ? "before" : "after";
}

document.addEventListener("pointerup", ({ timeStamp }) => {
  if (!press?.gesture) return end();
  const { row, gesture } = press;
  const other = document.querySelector("[data-drop]");
  if (gesture === "held") pick(row);
  else if (other) moveBeside(row, other.dataset.drop, other);
  else if ("far" in row.dataset) act(row.dataset.swipe.toLowerCase(), [row]);
  endedAt = timeStamp;
  end();
});

function end() {
  if (!press) return;
  clearTimeout(press.timer);
  for (const name of ["gesture", "swipe", "far"]) delete press.row.dataset[name];
  press.row.style.removeProperty("--swiped");
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  press = null;
}

document.addEventListener("pointercancel", end);
// The page must not scroll under a row that is held, nor offer the link's menu.
document.addEventListener(
  "touchmove",
  (event) => {
    if (press?.gesture) event.preventDefault();
  },
  { passive: false },
);
document.addEventListener("contextmenu", (event) => {
  if (press && !press.isMouse) event.preventDefault();
});

// Letting go is not a click.
addEventListener(
  "click",
  (event) => {
    if (!event.detail || event.timeStamp - endedAt > 100) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
