import { act, moveBeside } from "./act.js";
import { pick, picked, stopPicking } from "./picking.js";

const help = document.getElementById("shortcuts");
const links = () => [...document.querySelectorAll("main .row > a.body")].filter((link) => link.checkVisibility());
const go = (key) => document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.click();

function step(by) {
  const all = links();
  const here = all.findIndex((link) => link.parentElement.contains(document.activeElement));
  all[here < 0 ? 0 : here + by]?.focus();
}

const anywhere = {
  "?": () => help.showModal(),
  "/": () => (document.querySelector("[name=q]") ? document.querySelector("[name=q]").select() : go("/")),
  n: () => (document.getElementById("text") ? document.getElementById("text").focus() : location.assign("/#text")),
  j: () => step(1),
  k: () => step(-1),
  z: () => document.getElementById("undo")?.click(),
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
  v: (row) => pick(row),
  J: moves("after", "nextElementSibling"),
  K: moves("before", "previousElementSibling"),
};

function shortcutFor(key, row) {
  const rows = picked().length ? picked() : row ? [row] : [];
  if (onRow[key] && row) return () => onRow[key](row);
  return onRows[key] && rows.length ? () => onRows[key](rows) : anywhere[key];
}

let going = false;

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Letters that are meant for an editor are no shortcuts.
  if (!help || event.defaultPrevented || document.querySelector("dialog[open], .editor")) return;
  if (key === "Escape") target.matches(".quick-add input") ? target.blur() : stopPicking();
  const typing = target.matches("input:not([name=pick], #selecting), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || key.length > 1) return;
  const shortcut = going ? () => go(key) : shortcutFor(key, target.closest(".todo"));
  going = !going && key === "g";
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
