// A message fades by itself, but not while it is being reached for. Its Undo key still works.

const toast = document.getElementById("toast");
let timer;

function show() {
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.matches(":hover, :focus-within") ? show() : (toast.hidden = true)), 10_000);
}

export function say(message, label, action) {
  const [box, text, button] = ["div", "span", "button"].map((tag) => document.createElement(tag));
  text.textContent = message;
  Object.assign(button, { id: "undo", textContent: label, onclick: () => (toast.replaceChildren(), action()) });
  box.append(text, button);
  toast.replaceChildren(box);
}

show();
new MutationObserver(show).observe(toast, { childList: true });
