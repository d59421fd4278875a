// Draws the queue's actions over the page, until the server has drawn what came of them.
// It only adds attributes and elements of its own, so all of it can be taken off again.
import { send } from "./act.js";
import { idsIn, pickAt, rowFor, stepsFor } from "./actions.js";
import { all } from "./dom.js";
import { drawEntry } from "./entries.js";
import "./finishing.js";
import { on } from "./htmx.js";
import { _ } from "./i18n.js";
import { ownEntries, queue, remove, tryAgain } from "./queue.js";
import { drawnAt } from "./time.js";
import { say } from "./toast.js";

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const rowCalled = (names) => names.map(rowFor).find(Boolean);
const isNewerThan = (time) => (entry) => !entry.reason && (!entry.sentAt || entry.sentAt > time);
const showing = () => ownEntries().filter(isNewerThan(drawnAt.page));

// The elements that stand for entries. Each is kept while it is wanted, so as not to lose a tap.
const made = new Map();

function draw() {
  const wanted = new Set();
  const elementFor = (name, make) => {
    wanted.add(name);
    if (!made.has(name)) made.set(name, make());
    return made.get(name);
  };
  takeOff();
  for (const entry of showing()) {
    if (entry.text && isForThisPage(entry))
      placeNewRow(elementFor(`row ${entry.key}`, () => newRow(entry)));
    for (const names of entry.rows ?? []) mark(rowCalled(names), entry.look);
    for (const [selector, change] of Object.entries(entry.counts ?? {}))
      recount(document.querySelector(selector), change);
  }
  for (const entry of ownEntries()) {
    if (entry.item) checkSteps(entry);
    if (entry.reason) placeRefusal(elementFor(`why ${entry.key}`, () => refusal(entry)), entry);
  }
  for (const each of all(".entry[data-path]")) drawEntry(each, enteredFor(each));
  for (const [name, element] of made) {
    if (wanted.has(name)) continue;
    element.remove();
    made.delete(name);
  }
}

function takeOff() {
  for (const row of all("[data-pending]")) {
    delete row.dataset.pending;
    row.querySelector(".tick").ariaPressed = null;
    delete row.querySelector(".meta").dataset.pendingWords;
  }
  for (const count of all("[data-drawn-count]")) {
    count.textContent = count.dataset.drawnCount;
    delete count.dataset.drawnCount;
  }
  for (const step of all("[data-drawn-check]")) {
    check(step, step.dataset.drawnCheck === "true");
    delete step.dataset.drawnCheck;
  }
}

function mark(row, look) {
  if (!row) return;
  row.dataset.pending = look;
  row.querySelector(".tick").ariaPressed = String(look === "done" || look === "skipped");
  const words = { skipped: _("skipped"), later: _("put off") }[look];
  const { dataset } = row.querySelector(".meta");
  if (words) dataset.pendingWords = words;
  else delete dataset.pendingWords;
}

function recount(count, change) {
  if (!count) return;
  count.dataset.drawnCount ??= count.textContent;
  const text = count.textContent || "0";
  const changed = text.replace(/\d+/, (number) => Math.max(Number(number) + change, 0));
  count.textContent = changed === "0" ? "" : changed;
}

function check(step, isChecked) {
  step.ariaChecked = String(isChecked);
  step.name = isChecked ? "untick" : "tick";
}

function checkSteps(entry) {
  for (const step of stepsFor(entry.item)) {
    if (!isNewerThan(whenDrawn(step))(entry)) continue;
    step.dataset.drawnCheck ??= step.ariaChecked;
    check(step, entry.item.isChecked);
  }
}

// Returns the values and notes for an item that the server has yet to draw.
function enteredFor(item) {
  const isIts = ({ entered }) =>
    entered?.id === item.dataset.item && entered.picks.includes(pickAt(item.dataset.path));
  const newer = ownEntries().filter(isNewerThan(whenDrawn(item)));
  return newer.filter(isIts).map(({ entered }) => entered);
}

const pageLoadedAt = drawnAt.page;
const whenDrawn = (item) => (item.closest("#editor") ? drawnAt.sheet || pageLoadedAt : drawnAt.page);
const isForThisPage = ({ box }) => document.getElementById("quick-add")?.dataset.draft === box;

function newRow({ key, text }) {
  const row = fromTemplate("new-row");
  const tick = row.querySelector(".tick");
  row.dataset.pick = `new-${key}`;
  row.querySelector(".title").textContent = text.trim();
  tick.ariaLabel = _("Mark done: {title}", { title: text });
  tick.disabled = text.trim().includes("\n");
  return row;
}

// It goes where a to-do with no date would: after those that are there for now.
function placeNewRow(row) {
  if (row.isConnected) return;
  const last = all("#rows > :is([data-ordered], .new-row):not(#due-later ~ *)").at(-1);
  if (last) last.after(row);
  else document.getElementById("rows").prepend(row);
}

function refusal(entry) {
  const notice = fromTemplate("not-saved");
  const button = (name) => notice.querySelector(`[data-do=${name}]`);
  notice.querySelector("strong").textContent = notSaved(entry);
  notice.querySelector("p > span").textContent = entry.reason;
  button("retry").hidden = !entry.canRetry;
  button("edit").hidden = !(entry.text && isForThisPage(entry));
  button("retry").addEventListener("click", () => tryAgain(entry));
  button("dismiss").addEventListener("click", () => remove(entry));
  button("edit").addEventListener("click", () => {
    const box = document.getElementById("text");
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    // Unlike setting the value, this counts as typing, and so is kept in the draft.
    document.execCommand("insertText", false, box.value ? `\n${entry.text}` : entry.text);
    remove(entry);
  });
  return notice;
}

const notSaved = ({ text, words }) =>
  text ? _("Not added: {text}", { text }) : _("Not saved. {action}", { action: words });

function placeRefusal(notice, { rows }) {
  const row = rows?.length === 1 && rowCalled(rows[0]);
  const parent = row?.checkVisibility?.() ? row : document.getElementById("refusals");
  if (notice.parentElement !== parent) parent.append(notice);
}

// Takes back an action that may or may not have arrived.
export function takeBack(entry) {
  remove(entry);
  if (!entry.reason) send("/undo/queued", [["of", entry.key]]);
}

// Returns the pick for the repeats of a fold that its ticks have left so far, if there are any.
export function restOf(row) {
  const ids = idsIn(row);
  return showing().findLast(({ rows }) => rows?.some(([id]) => ids.includes(id)))?.rest;
}

// Pressing the tick of a row that is drawn over acts on the row as it looks.
function onTick(event) {
  const row = event.target.closest(".tick")?.closest("[data-pending], .new-row");
  if (!row) return;
  event.preventDefault();
  const last = showing().findLast(({ rows }) => rows?.some((names) => rowCalled(names) === row));
  const pick = idsIn(row)[0];
  const act = (name) => send("/todos/act", Object.entries({ do: name, pick }));
  if (!last || last.look === "later") act("done");
  else if (!last.sentAt && last.rows.length === 1) takeBack(last);
  else act(last.look === "open" ? "done" : "reopen");
}

if (document.getElementById("queue")) {
  queue.addEventListener("change", draw);
  queue.addEventListener("refused", ({ detail }) => say(`${notSaved(detail)} · ${detail.reason}`));
  on("after:swap", draw);
  on("finally:request", draw);
  document.addEventListener("click", onTick);
}
