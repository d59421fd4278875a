// The editor opens in a sheet of its own, which no refresh or arrival can reach.
import { hasDraft, restoreDraft } from "./drafts.js";
import { on, succeeded } from "./htmx.js";
import { say } from "./toast.js";
import { trouble } from "./trouble.js";

const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
let byTouch = false;
let opener;

addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
addEventListener("keydown", () => (byTouch = false));

function open() {
  sheet.append(trouble);
  // A phone's keyboard would cover the actions, so it comes only when a field is tapped.
  body.inert = true;
  sheet.showModal();
  body.inert = false;
  restoreDraft(body.querySelector("form"));
  const title = body.querySelector("[name=title]");
  title.setSelectionRange(title.value.length, title.value.length);
  (byTouch ? sheet : (body.querySelector("[aria-invalid]") ?? title)).focus();
}

function close() {
  const form = body.querySelector("form");
  sheet.close();
  document.body.append(trouble);
  body.replaceChildren();
  if (!form || !hasDraft(form)) return;
  const link = opener;
  say("What you typed is kept, but not saved.", "Keep editing", () => htmx.ajax("GET", link, { target: body }));
}

on("after:request", (ctx, event) => {
  const source = ctx.sourceElement;
  if (source.matches("a.body")) {
    if (sheet.open) return event.preventDefault();
    opener = source.href;
  }
  if (source.id === "editor" && body.contains(source) && succeeded(ctx)) close();
});

on("after:swap", () => body?.firstElementChild && !sheet.open && open());

sheet?.addEventListener("close", () => sheet.open || close());

sheet?.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel]")) return;
  event.preventDefault();
  sheet.close();
});

// A press outside it. A click would also end a selection of text that was dragged out.
sheet?.addEventListener("pointerdown", (event) => {
  if (event.target !== sheet) return;
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close(), { once: true });
});
