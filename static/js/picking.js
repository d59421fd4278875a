// Selecting several to-dos by mouse, touch or keys.
import { boxOf } from "./act.js";
import { on, succeeded } from "./htmx.js";
import { _, ngettext } from "./i18n.js";
import { sameRow, shownRows } from "./rows.js";

const selecting = document.getElementById("selecting");
const rows = () => shownRows(".todo");
// "All" leaves a list's Done section alone.
const rowsToDo = () => rows().filter((row) => !row.closest("#done-today"));
// The row from which a click with Shift selects.
let lastPicked;

export const isSelecting = () => Boolean(selecting?.checked);
export const picked = () => rows().filter((row) => boxOf(row).checked);

function showCount() {
  const { length } = picked();
  document.querySelector("#picked strong").textContent = length
    ? ngettext("{count} selected", "{count} selected", length)
    : _("Selected to-dos");
}

export function pick(row, checked = !boxOf(row).checked) {
  if (boxOf(row).disabled) return;
  selecting.checked = true;
  boxOf(row).checked = checked;
  lastPicked = row;
  showCount();
}

export function stopPicking() {
  if (!selecting) return;
  for (const box of document.getElementsByName("pick")) box.checked = false;
  selecting.checked = false;
  showCount();
}

if (selecting) {
  for (const button of document.querySelectorAll("button[data-pick]")) button.hidden = false;
  selecting.addEventListener("change", () => {
    if (!selecting.checked) stopPicking();
  });
  // The selection is put back after a swap, since a row that moves is drawn afresh.
  on("before:swap", (ctx) => {
    ctx.picked = picked();
  });
  on("after:swap", (ctx) => {
    for (const was of ctx.picked ?? []) {
      const row = was.isConnected ? was : sameRow(was);
      if (row) boxOf(row).checked = true;
    }
    showCount();
  });
  on("config:request", (ctx) => {
    if (ctx.entry?.rows) stopPicking();
  });
  on("after:request", (ctx) => {
    if (ctx.request.action === "/todos/act" && succeeded(ctx) && !ctx.entry) stopPicking();
  });
  // Before htmx would open the row.
  document.addEventListener("click", choose, { capture: true });
}

// Handles a click that selects: on All or None, on a row's checkbox, or on the row itself.
function choose(event) {
  const { target, shiftKey } = event;
  if (target.dataset.pick === "none") return stopPicking();
  if (target.dataset.pick === "all") return rowsToDo().forEach((row) => pick(row, true));
  const row = target.closest(".todo");
  const meansToSelect = selecting.checked || event.ctrlKey || event.metaKey || shiftKey;
  const onBody = meansToSelect && target.closest("a.body");
  if (!row || !(onBody || target === boxOf(row))) return;
  if (onBody) {
    event.preventDefault();
    event.stopPropagation();
  }
  const range = shiftKey && selecting.checked ? rowsBetween(lastPicked, row) : [];
  if (range.length) range.forEach((each) => pick(each, true));
  else if (onBody) pick(row);
  else pick(row, boxOf(row).checked);
}

// Returns both rows and those between them, or none if either is no longer shown.
function rowsBetween(one, other) {
  const shown = rows();
  const places = [shown.indexOf(one), shown.indexOf(other)];
  if (places.includes(-1)) return [];
  return shown.slice(Math.min(...places), Math.max(...places) + 1);
}
