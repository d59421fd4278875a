// Selecting several to-dos by mouse, touch or keys.
import { boxOf } from "./act.js";
import { on, succeeded } from "./htmx.js";
import { sameRow, shownRows } from "./rows.js";

const selecting = document.getElementById("selecting");
const rows = () => shownRows(".todo");
let last;

export const isSelecting = () => Boolean(selecting?.checked);
export const picked = () => rows().filter((row) => boxOf(row).checked);

function count() {
  const { length } = picked();
  document.querySelector("#picked strong").textContent = length ? `${length} selected` : "Selected to-dos";
}

export function pick(row, checked = !boxOf(row).checked) {
  selecting.checked = true;
  boxOf(row).checked = checked;
  last = row;
  count();
}

export function stopPicking() {
  if (!selecting) return;
  for (const box of document.getElementsByName("pick")) box.checked = false;
  selecting.checked = false;
  count();
}

if (selecting) {
  for (const button of document.querySelectorAll("[data-pick]")) button.hidden = false;
  selecting.addEventListener("change", () => selecting.checked || stopPicking());
  // The selection is put back after a swap, since a row that moves is drawn afresh.
  on("before:swap", (ctx) => (ctx.picked = picked()));
  on("after:swap", (ctx) => {
    for (const was of ctx.picked ?? []) {
      const row = was.isConnected ? was : sameRow(was);
      if (row) boxOf(row).checked = true;
    }
    count();
  });
  on("after:request", (ctx) => ctx.request.action === "/todos/act" && succeeded(ctx) && stopPicking());
  // Before htmx would open the row.
  document.addEventListener("click", choose, { capture: true });
}

function choose(event) {
  const { target, shiftKey } = event;
  if (target.dataset.pick === "none") return stopPicking();
  if (target.dataset.pick === "all") return rows().forEach((row) => pick(row, true));
  const row = target.closest(".todo");
  const onBody = target.closest("a.body") && (selecting.checked || event.ctrlKey || event.metaKey || shiftKey);
  if (!row || !(onBody || target === boxOf(row))) return;
  if (onBody) event.preventDefault(), event.stopPropagation();
  const ends = [last, row].map((each) => rows().indexOf(each)).sort((a, b) => a - b);
  if (shiftKey && selecting.checked && ends[0] >= 0) rows().slice(ends[0], ends[1] + 1).forEach((each) => pick(each, true));
  else pick(row, onBody ? !boxOf(row).checked : boxOf(row).checked);
}
