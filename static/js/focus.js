// Keeps the focus on what it was on, however that is moved or drawn again, since keys act there.
// It passes to another row only when the person has just sent this one away.
import { boxOf } from "./act.js";
import { on } from "./htmx.js";
import { rowsLike, sameRow, shownRows } from "./rows.js";

// The rows that stood before and after one that went while it had the focus, nearest first.
let gap = null;

// Returns the nearest row that is left after the gap, or before it, and failing that any other.
export function rowBesideGap({ isNext }) {
  if (!gap) return undefined;
  const nearest = isNext ? [...gap.after, ...gap.before] : [...gap.before, ...gap.after];
  for (const row of nearest) {
    const same = sameRow(row);
    if (same) return same;
  }
}

document.addEventListener("focusin", ({ target }) => {
  gap = null;
  // htmx would otherwise go back to such a field after every swap around it.
  target.removeAttribute("autofocus");
});
document.activeElement?.removeAttribute("autofocus");

const controls = (part) => [
  ...part.querySelectorAll("a, button, summary, input:not([type=hidden])"),
];

// A row that waits in the queue stays on the page, so the next key must not wait for it to go.
on("config:request", ({ entry }) => {
  const focused = document.activeElement;
  const row = focused.closest(".todo[data-pending]");
  if (!row || !entry?.rows || entry.rest) return;
  const { before, after } = gapLeftBy(row, rowsLike(row, shownRows(".todo")));
  const next = [...after, ...before].find((each) => !each.matches("[data-pending]"));
  next?.querySelector(focused.matches(".tick") ? ".tick" : "a.body").focus();
});

// Returns whether the request was to close, move or delete this row. A flag or an edit is not.
function sendsAway(row, { action, body, submitter }) {
  if (row.contains(submitter ?? null)) return true;
  const what = body?.get("do") ?? body?.get("later");
  if (!what || ["flag", "unflag"].includes(what) || !row.matches(".todo")) return false;
  const isFromItsEditor = action === row.querySelector("a.body").pathname;
  return isFromItsEditor || body.getAll("pick").includes(boxOf(row).value);
}

on("before:swap", (ctx, { detail: { tasks } }) => {
  if (ctx.sourceElement.matches("[hx-trigger]")) {
    // A refresh or a preview must not take the focus.
    for (const task of tasks) {
      const arriving = task.fragment ?? task.fresh;
      arriving.querySelector("[autofocus]")?.removeAttribute("autofocus");
    }
  }
  const focused = document.activeElement;
  const part = focused.closest("main li[id], main [data-part]");
  if (!part) return;
  const nth = controls(part).indexOf(focused);
  const isSentAway = sendsAway(part, ctx.request);
  ctx.focus = { focused, part, nth, isSentAway, rows: shownRows() };
});

// A refusal may stand far from the button that was pressed.
on("after:swap", ({ response, sourceElement }) => {
  if (response.status === 422)
    sourceElement.querySelector(".error")?.scrollIntoView({ block: "center" });
});

on("after:swap", (ctx) => {
  if (!ctx.focus || document.activeElement !== document.body) return;
  const { focused, part, nth, isSentAway, rows } = ctx.focus;
  const isRow = rows.includes(part);
  const same = isRow ? sameRow(part) : document.getElementById(part.id);
  const target = same && (controls(same)[nth] ?? same.querySelector("a.body"));
  if (target) return focus(target);
  if (!isRow) return focus();
  gap = gapLeftBy(part, rowsLike(part, rows));
  if (!isSentAway) return;
  const sameKind = focused.matches(".tick") ? ".tick" : "a, button:not(.tick)";
  focus(rowBesideGap({ isNext: true })?.querySelector(sameKind));
});

function gapLeftBy(row, rows) {
  const at = rows.indexOf(row);
  const known = new Set(rows.map((each) => each.id));
  // A fold gives way to the next of its repeats.
  const { task } = row.dataset;
  const repeats = rowsLike(row, shownRows()).filter(
    (each) => task && each.dataset.task === task && !known.has(each.id),
  );
  return { before: rows.slice(0, at).reverse(), after: [...repeats, ...rows.slice(at + 1)] };
}

function focus(target) {
  (target ?? document.getElementById("main")).focus({ preventScroll: true });
}
