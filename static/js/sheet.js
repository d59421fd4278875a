// The editor opens in a sheet of its own, which no refresh or arrival can reach.
import { draftOf, editorDrafts, keepDraft, keyOf, restoreDraft } from "./drafts.js";
import { on, succeeded } from "./htmx.js";
import { sameRow } from "./rows.js";
import { say } from "./toast.js";
import { trouble } from "./trouble.js";

const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
let byTouch = false;
// The row whose editor is open.
let opener = null;

addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));

// What is typed while the editor is on its way is meant for its title.
let early = [];

addEventListener(
  "keydown",
  (event) => {
    byTouch = false;
    const isForTitle = event.key.length === 1 || ["Backspace", "Enter"].includes(event.key);
    if (!document.querySelector("a.body.htmx-request") || sheet.open || !isForTitle || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    early.push(event.key);
  },
  { capture: true },
);

function typeEarlyKeys(title) {
  for (const key of early.splice(0)) {
    if (key === "Enter") return title.form.requestSubmit();
    title.value = key === "Backspace" ? title.value.slice(0, -1) : title.value + key;
    keepDraft(title);
  }
}

function offer([key, draft]) {
  say(`What you typed on “${draft.title.slice(0, 40)}” is kept, but not saved.`, "Keep editing", async () => {
    const { status } = await fetch(draft.url, { method: "HEAD" }).catch(() => ({}));
    if ([404, 422].includes(status)) showOrphan(key, draft);
    else if (window.htmx) htmx.ajax("GET", draft.url, { target: body });
    else location.assign(draft.url);
  });
}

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
  typeEarlyKeys(title);
}

// Its to-do has gone, so the text can only be shown, to be copied.
function showOrphan(key, { fields }) {
  body.replaceChildren(document.getElementById("orphan").content.cloneNode(true));
  body.firstElementChild.dataset.draft = key.slice(key.indexOf("todo "));
  body.querySelector("textarea").value = Object.values(fields).flat().filter((each) => typeof each === "string").join("\n\n");
  sheet.showModal();
}

function close() {
  const form = body.querySelector("form");
  sheet.close();
  document.body.append(trouble);
  body.replaceChildren();
  // The browser gives the focus back only to an element that has not been drawn again meanwhile.
  if (opener) sameRow(opener)?.querySelector("a.body").focus({ preventScroll: true });
  opener = null;
  if (form && draftOf(form)) offer([keyOf(form), draftOf(form)]);
}

on("after:request", (ctx, event) => {
  const source = ctx.sourceElement;
  if (source.matches("a.body") && sheet.open) return event.preventDefault();
  if (source.matches("a.body") && succeeded(ctx)) opener = source.closest(".todo");
  if (source.matches("a.body") && !succeeded(ctx)) early = [];
  if (source.id === "editor" && body.contains(source) && succeeded(ctx)) close();
});

on("after:swap", () => body?.firstElementChild && !sheet.open && open());

// Today offers the last unsaved draft, since its row may have moved or be inside a fold by now.
if (location.pathname === "/" && !document.querySelector("#toast > *")) editorDrafts().slice(-1).forEach(offer);

sheet?.addEventListener("close", () => sheet.open || close());

sheet?.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel]")) return;
  event.preventDefault();
  sheet.close();
});

// A click outside closes it only if the press began there, not if text was being selected.
sheet?.addEventListener("pointerdown", (event) => {
  if (event.target !== sheet) return;
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close(), { once: true });
});
