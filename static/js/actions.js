// Says which forms are actions that can wait in the queue, and what each looks like meanwhile.
// These are only looks. What an action really does is for the server to say.
import { boxOf } from "./act.js";
import { enteredIn, wordsFor } from "./entries.js";
import { _ } from "./i18n.js";

const LOOKS = {
  done: "done",
  close: "done",
  yesterday: "done",
  skip: "skipped",
  reopen: "open",
  snooze: "later",
  hour: "later",
  evening: "later",
  tomorrow: "later",
  next_week: "later",
};
// These leave a row on Today, under "Later today".
const FOR_HOURS = ["hour", "evening"];

const WORDS = {
  done: (title) => _("Done: “{title}”", { title }),
  skipped: (title) => _("Skipped: “{title}”", { title }),
  open: (title) => _("Reopened: “{title}”", { title }),
  later: (title) => _("Put off: “{title}”", { title }),
};

// It bears the title of the to-do that was last opened, which may have no row on the page.
const sheet = document.getElementById("sheet");
const ROW = /^\/(?:todos\/(\d+)|tasks\/(\d+)\/at\/(\d+))\b/;

export const canWait = (name) => Object.hasOwn(LOOKS, name);

// Returns the value of a row's checkbox, without its fold, for the address of its to-do.
export function pickAt(path) {
  const [, id, task, at] = path.match(ROW) ?? [];
  return task ? `${task}@${at}` : id;
}

export function rowFor(pick) {
  const name = CSS.escape(pick.split(",")[0]);
  return document.querySelector(`#todo-${name}, [data-occurrence="${name}"], [data-pick="${name}"]`);
}

// Returns the entry for a form that is being sent, or nothing if that cannot wait.
export function actionIn({ sourceElement: form, request: { method, action, body, submitter } }) {
  if (method !== "POST") return undefined;
  const path = new URL(action, location.href).pathname;
  if (form.id === "quick-add") return submitter?.name ? undefined : adding(form, body);
  if (path === "/undo/queued") return { path, fields: [["of", body.get("of")]], words: _("Undo") };
  if (path.endsWith("/items")) return entering(path, body) ?? checking(path, body);
  if (!path.endsWith("/act")) return undefined;
  const picks = path === "/todos/act" ? body.getAll("pick") : [pickAt(path)];
  const field = body.has("later") ? "later" : "do";
  if (!picks.length || !canWait(body.get(field))) return undefined;
  const entry = acting(field, body.get(field), picks);
  if (body.has("done_by")) entry.fields.push(["done_by", body.get("done_by")]);
  return entry;
}

function adding(form, body) {
  const text = body.get("text");
  const fields = [...body].filter(([name]) => !["csrf_token", "once", "back"].includes(name));
  const words = _("Added: “{title}”", { title: text });
  return { path: "/add", fields, words, text, box: form.dataset.draft };
}

function checking(path, body) {
  const isChecked = body.has("tick");
  const field = isChecked ? "tick" : "untick";
  const id = body.get(field);
  const row = rowFor(pickAt(path));
  const item = { picks: row ? namesOf(row) : [pickAt(path)], id, isChecked };
  const [step] = stepsFor(item);
  const title = step?.querySelector("span").textContent ?? "";
  const words = isChecked
    ? _("Checked off: “{title}”", { title })
    : _("Unchecked: “{title}”", { title });
  const counts = row ? { [`#progress-${item.picks[0]}`]: isChecked ? 1 : -1 } : {};
  const shown = step ? [[`text.${id}`, title]] : [];
  return { path, fields: [[field, id], ...shown], words, item, counts };
}

function entering(path, body) {
  const { fields, entered } = enteredIn(body) ?? {};
  if (!entered) return undefined;
  const row = rowFor(pickAt(path));
  const picks = row ? namesOf(row) : [pickAt(path)];
  const entry = document.querySelector(`.entry[data-path="${path}"][data-item="${entered.id}"]`);
  // The sheet's is the one in use, if the row under it has the same item.
  const shown = sheet.querySelector(`.entry[data-item="${entered.id}"]`) ?? entry;
  const change = "value" in entered ? Boolean(entered.value) - (shown.dataset.state !== "open") : 0;
  const counts = row ? { [`#progress-${picks[0]}`]: change } : {};
  return { path, fields, words: wordsFor(shown, entered), entered: { ...entered, picks }, counts };
}

// Returns whether a row needs every item and, as it is drawn, may be missing one.
export function isHeldOpen(row) {
  if (!("needsEveryItem" in row.dataset)) return false;
  const [done, total] = row.querySelector("[id^=progress-]")?.textContent.split("/") ?? [0, 1];
  return done !== total;
}

// Returns the buttons of a checklist's item, under its row and in the sheet.
export function stepsFor({ picks, id }) {
  return [...document.querySelectorAll(`.step[value="${CSS.escape(id)}"]`)].filter((step) =>
    picks.includes(pickAt(step.form.getAttribute("action"))),
  );
}

// Returns the picks by which any page may know a row: as a to-do, and as an occurrence.
function namesOf(row) {
  const { occurrence, pick } = row.dataset;
  if (pick) return [pick];
  return [...new Set([boxOf(row).value.split(",")[0], occurrence])].filter(Boolean);
}

// Returns the ids of the repeats that a row stands for, latest first.
export const idsIn = (row) => row.dataset.pick?.split(",") ?? boxOf(row).value.split(",");

const foldWith = (id) =>
  [...document.querySelectorAll(".todo")].find((row) => idsIn(row).includes(id));

function acting(field, name, picks) {
  const look = LOOKS[name];
  const entry = { path: "/todos/act", look, rows: [], counts: {} };
  const titles = [];
  for (const pick of picks) {
    const [id] = pick.split(",");
    const own = rowFor(id);
    const row = own ?? foldWith(id);
    titles.push(row?.querySelector(".title").textContent.trim() ?? sheet.ariaLabel);
    if (look === "done" && own && isHeldOpen(own)) continue;
    entry.rows.push(own ? namesOf(own) : [id]);
    if (!row) continue;
    const older = idsIn(row).slice(own ? 1 : idsIn(row).indexOf(id) + 1);
    // A tick closes only the latest of a fold's repeats, and `rest` is the pick for the others.
    const leavesTheRest = older.length > 0 && ["done", "yesterday"].includes(name);
    if (leavesTheRest) entry.rest = older.join(",");
    const todos = leavesTheRest ? 1 : older.length + 1;
    const was = own?.dataset.pending ?? lookOf(row);
    const moved = FOR_HOURS.includes(name) ? [] : countsMoved(row, was, look, todos, leavesTheRest);
    for (const [count, change] of moved) entry.counts[count] = (entry.counts[count] ?? 0) + change;
  }
  const fields = [[field, name], ...picks.map((pick) => ["pick", pick])];
  return { ...entry, fields, words: WORDS[look](titles.join(", ")) };
}

function lookOf(row) {
  if (row.matches(".done")) return "done";
  return row.matches(".open, .expected") ? "open" : "skipped";
}

// Yields the selector of each count that moves as a row's look changes, and by how much.
// The server says in `data-counted` which counts a row is in. Today counts rows, and a list to-dos.
function* countsMoved(row, was, look, todos, isRowLeft) {
  const into = (...looks) => looks.includes(look) - looks.includes(was);
  for (const count of row.dataset.counted?.split(" ") ?? []) {
    if (count !== "sun") yield [`#side-${count} .count`, into("open", "later") * todos];
    else if (!isRowLeft) yield ["#count-sun", into("open")];
  }
  const column = row.closest(".board .card");
  if (column) yield [`#${column.id} h2 small`, into("done")];
}
