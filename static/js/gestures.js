// On a row: swipe right to tick it and left to snooze it, and drag it to a new place.
// A finger holds the row first to drag it. Holding it and letting go selects it.
import { act, moveBeside } from "./act.js";
import { pick } from "./picking.js";

const HOLD = 400;
const SLOP = 10;
const SWIPE = 90;
const EDGE = 130;

let press;
let endedAt = -Infinity;

document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y, pointerType, button, isPrimary }) => {
  const row = target.closest(".todo");
  end();
  endedAt = -Infinity;
  if (!row || button || !isPrimary || target.closest(".inside")) return;
  const isMouse = pointerType === "mouse";
  press = { row, x, y, isMouse, timer: isMouse || setTimeout(() => become("held"), HOLD) };
});

function become(gesture) {
  clearTimeout(press.timer);
  press.gesture = press.row.dataset.gesture = gesture;
}

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!press) return;
  const { row, isMouse, gesture } = press;
  const [dx, dy] = [clientX - press.x, clientY - press.y];
  if (!["drag", "swipe"].includes(gesture)) {
    if (Math.hypot(dx, dy) < SLOP) return;
    if ((isMouse || gesture) && "ordered" in row.dataset) become("drag");
    else if (!isMouse && !gesture && Math.abs(dx) > Math.abs(dy) && row.matches(".open, .expected")) become("swipe");
    else return end();
  }
  if (press.gesture === "swipe") {
    row.style.setProperty("--swiped", `${dx}px`);
    row.dataset.swipe = dx > 0 ? "Done" : "Snooze";
    row.toggleAttribute("data-far", Math.abs(dx) >= SWIPE);
  } else {
    markDrop(clientY);
    scrollBy(0, clientY < EDGE / 2 ? -12 : clientY > innerHeight - EDGE ? 12 : 0);
  }
});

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
document.addEventListener("touchmove", (event) => press?.gesture && event.preventDefault(), { passive: false });
document.addEventListener("contextmenu", (event) => press && !press.isMouse && event.preventDefault());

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
