import { act, moveBeside } from "./act.js";
import { rowBesideGap } from "./focus.js";
import { isSelecting, pick, picked, stopPicking } from "./picking.js";
import { undo } from "./undo.js";

const help = document.getElementById("shortcuts");
const links = () => [...document.querySelectorAll("main .row > a.body")].filter((link) => link.checkVisibility());

// Once a key has asked for another page, the keys after it are meant for that one.
let isLeaving = false;
for (const name of ["pageshow", "pointerdown"]) addEventListener(name, () => (isLeaving = false));

function leaveFor(url) {
  if (!url) return;
  isLeaving = true;
  location.assign(url);
}

const go = (key) => leaveFor(document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.href);

function step(by) {
  const all = links();
  const here = all.findIndex((link) => link.parentElement.contains(document.activeElement));
  if (here >= 0) return all[here + by]?.focus();
  const resumed = rowBesideGap(by > 0)?.querySelector("a.body");
  (resumed ?? all[0])?.focus();
}

const anywhere = {
  "?": () => help.showModal(),
  "/": () => (document.querySelector("[name=q]") ? document.querySelector("[name=q]").select() : go("/")),
  n: () => (document.getElementById("text") ? document.getElementById("text").focus() : leaveFor("/#text")),
  j: () => step(1),
  k: () => step(-1),
  z: undo,
};

const does = (action) => (rows) => act(action, rows);

const onRows = {
  x: (rows) => (picked().length && !rows[0].matches(".done") ? act("close", rows) : act(rows[0].querySelector(".tick").value, rows)),
  s: does("skip"),
  T: does("today"),
  t: does("tomorrow"),
  h: does("snooze"),
  f: (rows) => act(rows[0].matches(".flagged") ? "unflag" : "flag", rows),
  "#": does("delete"),
};

const moves = (side, neighbour) => (row) => {
  if ([row, row[neighbour]].every((each) => each?.matches("[data-ordered]"))) moveBeside(row, side, row[neighbour]);
};

const onRow = {
  e: (row) => (stopPicking(), row.querySelector("a.body").click()),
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
  return row ? [row] : [];
}

function shortcutFor(key, row) {
  const rows = rowsToActOn(row);
  if (onRow[key] && row) return () => onRow[key](row);
  return onRows[key] && rows.length ? () => onRows[key](rows) : anywhere[key];
}

let going = false;

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Letters that are meant for an editor are no shortcuts.
  if (!help || event.defaultPrevented || document.querySelector("dialog[open], .editor")) return;
  if (key === "Escape") isLeaving = false;
  if (isLeaving) return;
  if (key === "Escape") target.matches(".quick-add input") ? target.blur() : stopPicking();
  const typing = target.matches("input:not([name=pick], #selecting), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || key.length > 1) return;
  const shortcut = going ? () => go(key) : shortcutFor(key, target.closest(".todo"));
  going = !going && key === "g";
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
