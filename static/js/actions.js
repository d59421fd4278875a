// Says which forms are actions that can wait in the queue, and what each looks like meanwhile.
// These are only looks. What an action really does is for the server to say.
import { boxOf } from "./act.js";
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
export function actionIn({ sourceElement: form, request: { action, body, submitter } }) {
  if (!body) return undefined;
  const path = new URL(action, location.href).pathname;
  if (form.id === "quick-add") return submitter?.name ? undefined : adding(form, body);
  if (path === "/undo/queued") return { path, fields: [["of", body.get("of")]], words: _("Undo") };
  if (path.endsWith("/items")) return checking(path, body);
  if (!path.endsWith("/act")) return undefined;
  const picks = path === "/todos/act" ? body.getAll("pick") : [pickAt(path)];
  const field = body.has("later") ? "later" : "do";
  return picks.length && canWait(body.get(field)) ? acting(field, body.get(field), picks) : undefined;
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
  return { path, fields: [[field, id]], words, item, counts };
}

// Returns the buttons of a checklist's item, under its row and in the sheet.
export function stepsFor({ picks, id }) {
  return [...document.querySelectorAll(`.step[value="${CSS.escape(id)}"]`)].filter((step) =>
    picks.includes(pickAt(step.getAttribute("formaction") ?? step.form.getAttribute("action"))),
  );
}

// Returns the picks by which any page may know a row: as a to-do, and as an occurrence.
function namesOf(row) {
  const { occurrence, pick } = row.dataset;
  if (pick) return [pick];
  return [...new Set([boxOf(row).value.split(",")[0], occurrence])].filter(Boolean);
}

function acting(field, name, picks) {
  const look = LOOKS[name];
  const counts = {};
  const rows = [];
  const titles = [];
  for (const pick of picks) {
    const row = rowFor(pick);
    rows.push(row ? namesOf(row) : [pick]);
    titles.push(row?.querySelector(".title").textContent.trim() ?? sheet.ariaLabel);
    for (const [count, change] of row ? countsMovedBy(name, row) : [])
      counts[count] = (counts[count] ?? 0) + change;
  }
  const fields = [[field, name], ...picks.map((pick) => ["pick", pick])];
  return { path: "/todos/act", fields, words: WORDS[look](titles.join(", ")), look, rows, counts };
}

// Returns whether an action closes only the latest of a row's repeats, and leaves the next.
export const leavesTheRestOfAFold = (name, row) =>
  ["done", "yesterday"].includes(name) && boxOf(row).value.includes(",");

// Yields the selector of each count that an action moves, and by how much.
// The server says in `data-counted` which counts a row is in.
function* countsMovedBy(name, row) {
  if (row.dataset.pick || FOR_HOURS.includes(name)) return;
  const look = LOOKS[name];
  const inFold = boxOf(row).value.split(",").length;
  const isOneOfAFold = leavesTheRestOfAFold(name, row);
  const sign = look === "open" ? 1 : -1;
  for (const count of row.dataset.counted?.split(" ") ?? []) {
    if (count === "sun" && !isOneOfAFold) yield ["#count-sun", sign];
    if (count !== "sun" && look !== "later")
      yield [`#side-${count} .count`, isOneOfAFold ? sign : sign * inFold];
  }
  const column = row.closest(".board .card");
  if (column && ["done", "open"].includes(look)) yield [`#${column.id} h2 small`, -sign];
}
