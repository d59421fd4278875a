// Sends the page's shared form, as a button with that formaction would.

export function act(path, action) {
  const form = document.getElementById("act");
  const button = Object.assign(document.createElement("button"), { hidden: true, formAction: path });
  if (action) Object.assign(button, { name: "do", value: action });
  form.append(button);
  form.requestSubmit(button);
  button.remove();
}

export const idOf = (row) => row.id.replace("todo-", "");

export function moveBeside(row, side, other) {
  act(`/todos/${idOf(row)}/${side}/${idOf(other)}`);
}
