// On a row: swipe right to tick it and left to snooze it, and drag it to a new place or, in
// Upcoming, carry it to another day. A finger holds the row first to drag or carry it. Holding it
// and letting go selects it.
import { act, moveBeside, onlyTicks } from "./act.js";
import { canCarry, carryTo, drop, lift, putBack } from "./carrying.js";
import { on, refresh } from "./htmx.js";
import { _ } from "./i18n.js";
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
// Whether Escape has cancelled a gesture whose button or finger is still down.
let isCancelled = false;

document.addEventListener("pointerdown", (event) => {
  const { target } = event;
  const row = target.closest(".todo");
  end();
  endedAt = -Infinity;
  isCancelled = false;
  if (!row || event.button || !event.isPrimary || target.closest(".inside")) return;
  press = { row, x: event.clientX, y: event.clientY, isMouse: event.pointerType === "mouse" };
  if (press.isMouse) return;
  press.timer = setTimeout(() => become("held"), HOLD_MS);
  // A touch's events go to the element where it began, even once that has left the page.
  target.addEventListener("touchmove", keepStill, { passive: false });
});

function become(gesture) {
  clearTimeout(press.timer);
  press.gesture = gesture;
  press.row.dataset.gesture = gesture;
  if (gesture === "carry") lift(press.row);
}

// Returns the gesture that a press begins by moving this way, or null if it is only scrolling.
function gestureFor(dx, dy) {
  const { row, isMouse, gesture } = press;
  if (isMouse || gesture === "held") {
    if (onlyTicks(row)) return null;
    if (canCarry(row)) return "carry";
    return "ordered" in row.dataset ? "drag" : null;
  }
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
  if (!["drag", "carry", "swipe"].includes(press.gesture)) {
    if (Math.hypot(dx, dy) < SLOP) return;
    const gesture = gestureFor(dx, dy);
    if (!gesture) return end();
    become(gesture);
  }
  if (press.gesture === "swipe") {
    showSwipe(row, onlyTicks(row) ? Math.max(dx, 0) : dx);
  } else if (press.gesture === "carry") {
    // The small calendar lies along the top edge, and is there to be dropped on.
    const isOverCalendar = document.elementFromPoint(clientX, clientY)?.closest(".small-calendar");
    if (!isOverCalendar) scrollNearEdge(clientY);
    carryTo(clientX, clientY);
  } else {
    markDrop(clientY);
    scrollNearEdge(clientY);
  }
});

function showSwipe(row, dx) {
  row.style.setProperty("--swiped", `${dx}px`);
  row.dataset.swipe = dx >= 0 ? "done" : "snooze";
  row.dataset.swipeLabel = dx >= 0 ? _("Done") : _("Later");
  row.toggleAttribute("data-far", Math.abs(dx) >= SWIPE);
}

// A list's Later has an order of its own.
const isForLater = (row) => row.matches("#due-later ~ *");

// Marks the row beside which the dragged one would be dropped, and on which side.
function markDrop(y) {
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  const rows = [...document.querySelectorAll("[data-ordered]")].filter(
    (each) => isForLater(each) === isForLater(press.row),
  );
  const under = rows.find((each) => y < each.getBoundingClientRect().bottom) ?? rows.at(-1);
  const { top, height } = under.getBoundingClientRect();
  if (under !== press.row) under.dataset.drop = y < top + height / 2 ? "before" : "after";
}

document.addEventListener("pointerup", ({ timeStamp }) => {
  if (isCancelled) endedAt = timeStamp;
  if (!press?.gesture) return end();
  const { row, gesture } = press;
  const other = document.querySelector("[data-drop]");
  if (gesture === "held") pick(row);
  else if (gesture === "carry") drop();
  else if (other) moveBeside(row, other.dataset.drop, other);
  else if ("far" in row.dataset) act(row.dataset.swipe, [row]);
  endedAt = timeStamp;
  end();
});

function end() {
  if (!press) return;
  clearTimeout(press.timer);
  for (const name of ["gesture", "swipe", "swipeLabel", "far"]) delete press.row.dataset[name];
  press.row.style.removeProperty("--swiped");
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  putBack();
  if (press.missedRefresh) refresh();
  press = null;
}

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !press?.gesture) return;
    event.preventDefault();
    isCancelled = true;
    end();
  },
  { capture: true },
);

// Rows must not move under the pointer, so what a poll brings is asked for again afterwards.
on("after:request", (ctx, event) => {
  if (!press?.gesture || !ctx.sourceElement.matches("#poll, #refresh")) return;
  event.preventDefault();
  press.missedRefresh = true;
});

document.addEventListener("pointercancel", end);

// The page must not scroll under a row that is held, nor offer the link's menu.
function keepStill(event) {
  if (press?.gesture) event.preventDefault();
}

document.addEventListener("touchmove", keepStill, { passive: false });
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
