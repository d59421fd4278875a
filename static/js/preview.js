// A form marked data-preview shows what it would do, as it is typed.
import { ask } from "./server.js";

let timer, pending;

function cancel() {
  clearTimeout(timer);
  pending?.abort();
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-preview]");
  if (!form) return;
  cancel();
  timer = setTimeout(async () => {
    pending = new AbortController();
    const body = new URLSearchParams(new FormData(form));
    const html = await ask(form.dataset.preview, { method: "POST", body, signal: pending.signal });
    if (html !== null) form.querySelector("[data-previewed]").innerHTML = html;
  }, 120);
});

document.addEventListener("cleared", ({ target }) => {
  cancel();
  target.querySelector("[data-previewed]")?.replaceChildren();
});
