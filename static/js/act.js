// Sends the page's shared form, as a button with that formaction would.

export function send(path, fields = []) {
  const form = document.getElementById("act");
  const button = Object.assign(document.createElement("button"), { formAction: path });
  const inputs = fields.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.append(button, ...inputs);
  form.requestSubmit(button);
  for (const each of [button, ...inputs]) each.remove();
}

export const boxOf = (row) => row.querySelector("[name=pick]");

export function act(action, rows) {
  send("/todos/act", [["do", action], ...rows.map((row) => ["pick", boxOf(row).value])]);
}

export function moveBeside(row, side, other) {
  const idOf = (each) => each.id.replace("todo-", "");
  send(`/todos/${idOf(row)}/${side}/${idOf(other)}`);
}
