// Sends the page's shared form, as a button with that formaction would.

export function act(path, action, row) {
  const form = document.getElementById("act");
  const button = Object.assign(document.createElement("button"), { hidden: true, formAction: path });
  if (action) Object.assign(button, { name: "do", value: action });
  // A folded row stands for the older repeats that it shows.
  const value = row?.querySelector("[name=older]")?.value ?? "";
  const older = Object.assign(document.createElement("input"), { type: "hidden", name: "older", value });
  form.append(button, older);
  form.requestSubmit(button);
  button.remove();
  older.remove();
}

export const idOf = (row) => row.id.replace("todo-", "");

export function moveBeside(row, side, other) {
  act(`/todos/${idOf(row)}/${side}/${idOf(other)}`);
}
