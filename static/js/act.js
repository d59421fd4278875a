// Acts on rows from scripts, through the same form and paths as their buttons.
import { element } from "./dom.js";

// Sends the page's shared form, as a button with that formaction would.
export function send(path, fields = []) {
  const form = document.getElementById("act");
  const button = element("button", { formAction: path });
  const inputs = fields.map(([name, value]) => element("input", { type: "hidden", name, value }));
  form.append(button, ...inputs);
  form.requestSubmit(button);
  for (const each of [button, ...inputs]) each.remove();
}

// Returns a row's checkbox, whose value says which to-dos the row stands for.
export const boxOf = (row) => row.querySelector("[name=pick]");

// A row of a list in which the person may only tick names the one action that it allows.
export const onlyTicks = (row) => "only" in row.dataset;

export function allows(row, action) {
  return !onlyTicks(row) || row.dataset.only === (action === "close" ? "done" : action);
}

export function act(action, rows) {
  const picks = rows.map((row) => ["pick", boxOf(row).value]);
  send("/todos/act", [["do", action], ...picks]);
}

// `pick` is the value of a row's checkbox, and `date` is in ISO 8601.
export function moveToDay(pick, date) {
  send("/todos/act", Object.entries({ do: "date", pick, date }));
}

export function moveBeside(row, side, other) {
  const idOf = (each) => each.id.replace("todo-", "");
  send(`/todos/${idOf(row)}/${side}/${idOf(other)}`);
}
