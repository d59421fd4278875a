import { act, idOf, moveBeside } from "./act.js";

const sheet = document.getElementById("shortcuts");
const links = () => [...document.querySelectorAll("main .row > a.body")];
const go = (key) => document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.click();

function step(by) {
  const all = links();
  const here = all.findIndex((link) => link.parentElement.contains(document.activeElement));
  all[here < 0 ? 0 : here + by]?.focus();
}

const anywhere = {
  "?": () => sheet.showModal(),
  "/": () => (document.getElementById("q") ? document.getElementById("q").select() : go("/")),
  n: () => (document.getElementById("text") ? document.getElementById("text").focus() : location.assign("/#text")),
  j: () => step(1),
  k: () => step(-1),
  z: () => document.getElementById("undo")?.click(),
};

const does = (action) => (row) => act(`/todos/${idOf(row)}/act`, action, row);
const moves = (side, neighbour) => (row) => row.draggable && row[neighbour] && moveBeside(row, side, row[neighbour]);

const onTodo = {
  x: (row) => row.querySelector(".tick").click(),
  e: (row) => row.querySelector("a.body").click(),
  s: does("skip"),
  t: does("tomorrow"),
  h: does("snooze"),
  f: (row) => does(row.matches(".flagged") ? "unflag" : "flag")(row),
  "#": (row) => act(`/todos/${idOf(row)}/delete`, null, row),
  J: moves("after", "nextElementSibling"),
  K: moves("before", "previousElementSibling"),
};

let going = false;

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") {
    target.closest(".editor")?.querySelector("[data-cancel]").click();
    if (target.matches(".quick-add input")) target.blur();
  }
  const typing = target.matches("input, textarea, select");
  if (!sheet || sheet.open || typing || event.ctrlKey || event.metaKey || event.altKey || key.length > 1) return;
  const row = target.closest(".todo");
  const shortcut = going ? () => go(key) : (anywhere[key] ?? (row && onTodo[key]));
  going = !going && key === "g";
  if (!shortcut) return;
  event.preventDefault();
  shortcut(row);
});
