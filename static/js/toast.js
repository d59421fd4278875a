// Shows the status message, and hides it after a while. Its Undo key still works then.
import { element } from "./dom.js";

const SHOWN_MS = 10_000;
const toast = document.getElementById("toast");
let timer;

function show() {
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideUnlessInUse, SHOWN_MS);
}

function hideUnlessInUse() {
  if (toast.matches(":hover, :focus-within")) show();
  else toast.hidden = true;
}

// Shows a message of a script's own. Its button, if it has one, is also pressed by the Undo key.
export function say(message, label, action) {
  const box = element("div");
  box.append(element("span", { textContent: message }));
  toast.replaceChildren(box);
  if (!action) return;
  const button = element("button", { id: "undo", textContent: label });
  button.addEventListener("click", () => {
    toast.replaceChildren();
    action();
  });
  box.append(button);
}

show();
new MutationObserver(show).observe(toast, { childList: true });
