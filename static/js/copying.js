// The Copy, Share and Print buttons of a value that is shown only once.
import { _ } from "./i18n.js";

document.documentElement.toggleAttribute("data-can-share", Boolean(navigator.share));

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest(".secret button");
  if (!button) return;
  const input = button.closest(".secret").querySelector("input, textarea");
  if (button.matches("[data-copy]")) copy(input, button);
  // Closing the system's share sheet rejects the promise, and is no error.
  else navigator.share({ url: input.value }).catch(() => {});
});

function copy(input, button) {
  input.select();
  // Unlike navigator.clipboard, this works on a home server that has no HTTPS.
  if (!document.execCommand("copy")) return;
  button.querySelector("span").textContent = _("Copied");
  button.focus();
}
