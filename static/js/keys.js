// The keyboard shortcuts.
import { act, allows, moveBeside, onlyTicks, send } from "./act.js";
import { rowBesideGap } from "./focus.js";
import { _ } from "./i18n.js";
import { restOf } from "./pending.js";
import { isSelecting, pick, picked, stopPicking } from "./picking.js";
import { openForEditing } from "./sheet.js";
import { say } from "./toast.js";
import { undo } from "./undo.js";

const help = document.getElementById("shortcuts");
const links = () =>
  [...document.querySelectorAll("main .row > a.body")].filter((link) => link.checkVisibility());

// Once a key has asked for another page, the keys after it are meant for that one.
let isLeaving = false;
for (const name of ["pageshow", "pointerdown"]) {
  addEventListener(name, () => {
    isLeaving = false;
  });
}

function leaveFor(url) {
  if (!url) return;
  isLeaving = true;
  location.assign(url);
}

const go = (key) => leaveFor(document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.href);

// Moves the focus to the next row, or with -1 to the one before.
function step(by) {
  const all = links();
  const here = all.findIndex((link) => link.parentElement.contains(document.activeElement));
  if (here >= 0) return all[here + by]?.focus();
  const resumed = rowBesideGap({ isNext: by > 0 })?.querySelector("a.body");
  (resumed ?? all[0])?.focus();
}

function focusSearch() {
  const box = document.querySelector("[name=q]");
  if (box) box.select();
  else go("/");
}

function focusQuickAdd() {
  const box = document.getElementById("text");
  if (box) box.focus();
  else leaveFor("/#text");
}

const anywhere = {
  "?": () => help.showModal(),
  "/": focusSearch,
  n: focusQuickAdd,
  j: () => step(1),
  k: () => step(-1),
  z: undo,
};

const does = (action) => (rows) => {
  if (rows.every((row) => allows(row, action))) act(action, rows);
  else if (rows.some((row) => row.querySelector(".tick.stays")))
    say(_("This notice stays while its job is stopped. Resume the job, or delete the job."));
  else say(_("In this list you can check things off, and uncheck your own until the day ends."));
};

// Closes the selected rows with their folds, or else does what the first row's own tick does.
function tick(rows) {
  const [first] = rows;
  const isClosing = picked().length && !first.matches(".done");
  const action = isClosing ? "close" : first.querySelector(".tick").value;
  // What is done already stays so, and is no reason to refuse the rest.
  const isLeftAlone = (row) => isClosing && onlyTicks(row) && row.matches(".done");
  does(action)(rows.filter((row) => !isLeftAlone(row)));
}

// These act on the selection, or else on the row that has the focus.
const onRows = {
  x: tick,
  s: does("skip"),
  T: does("today"),
  t: does("tomorrow"),
  h: does("snooze"),
  f: (rows) => does(rows[0].matches(".flagged") ? "unflag" : "flag")(rows),
  "#": does("delete"),
};

const moves = (side, neighbour) => (row) => {
  const other = row[neighbour];
  if (row.matches("[data-ordered]:not([data-only])") && other?.matches("[data-ordered]"))
    moveBeside(row, side, other);
};

// These act only on the row that has the focus.
const onRow = {
  e: (row) => {
    stopPicking();
    openForEditing(row);
  },
  v: (row) => {
    pick(row);
    if (!picked().length) stopPicking();
  },
  J: moves("after", "nextElementSibling"),
  K: moves("before", "previousElementSibling"),
};

function rowsToActOn(row) {
  // Even if all that was selected has gone meanwhile, the row with the focus was not meant.
  if (isSelecting() || picked().length) return picked();
  // The focus stays on the last row when that is ticked, and one press too many must do nothing.
  return row && !row.matches("[data-pending]") ? [row] : [];
}

function shortcutFor(key, row) {
  const rows = rowsToActOn(row);
  const rest = key === "x" && row && !isSelecting() && restOf(row);
  if (rest) return () => send("/todos/act", Object.entries({ do: "done", pick: rest }));
  if (onRow[key] && row) return () => onRow[key](row);
  if (onRows[key] && rows.length) return () => onRows[key](rows);
  return anywhere[key];
}

function onEscape(target) {
  if (target.matches(".quick-add :is(input, textarea)")) target.blur();
  else stopPicking();
}

// After "g", the next key names a page to go to.
let going = false;

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Letters that are meant for an editor are no shortcuts.
  if (!help || event.defaultPrevented || document.querySelector("dialog[open], .editor")) return;
  if (key === "Escape") isLeaving = false;
  if (isLeaving) return;
  if (key === "Escape") onEscape(target);
  const typing = target.matches("input:not([name=pick], #selecting), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || key.length > 1) return;
  const shortcut = going ? () => go(key) : shortcutFor(key, target.closest(".todo"));
  going = !going && key === "g";
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
