// A to-do opens in a sheet of its own, which no refresh or arrival can reach.
import { send } from "./act.js";
import { canWait, pickAt } from "./actions.js";
import { draftOf, editorDrafts, keepDraft, keyOf, restoreDraft } from "./drafts.js";
import { editTitle, hasTyping } from "./editor.js";
import { on, succeeded } from "./htmx.js";
import { _ } from "./i18n.js";
import { sameRow } from "./rows.js";
import { say } from "./toast.js";
import { trouble } from "./trouble.js";

const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
// Whether the to-do that is on its way was asked for by the key that edits its title.
let isForEditing = false;
// The row whose editor is open.
let opener = null;

export function openForEditing(row) {
  isForEditing = true;
  row.querySelector("a.body").click();
}

// What is typed while the editor is on its way is no shortcut, and may be meant for its title.
let early = [];

addEventListener(
  "keydown",
  (event) => {
    const isForTitle = event.key.length === 1 || ["Backspace", "Enter"].includes(event.key);
    const isOnItsWay = document.querySelector("a.body.htmx-request") && !sheet.open;
    if (!isOnItsWay || !isForTitle || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (isForEditing) early.push(event.key);
  },
  { capture: true },
);

function typeEarlyKeys(title) {
  for (const key of early.splice(0)) {
    if (key === "Enter") return title.form.requestSubmit();
    title.value = key === "Backspace" ? title.value.slice(0, -1) : title.value + key;
    keepDraft(title);
    title.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Says that a draft is not saved, with a button that opens its editor again.
function offer([key, draft]) {
  say(
    _("What you typed on “{title}” is kept, but not saved.", { title: draft.title.slice(0, 40) }),
    _("Keep editing"),
    async () => {
      const { status } = await fetch(draft.url, { method: "HEAD" }).catch(() => ({}));
      if ([404, 422].includes(status)) showOrphan(key, draft);
      else if (window.htmx) htmx.ajax("GET", draft.url, { target: body });
      else location.assign(draft.url);
    },
  );
}

function open() {
  sheet.append(trouble);
  // A phone's keyboard would cover the actions, so it comes only when a field is tapped.
  body.inert = true;
  sheet.showModal();
  body.inert = false;
  restoreDraft(body.querySelector("form[data-draft]"));
  const title = body.querySelector("[name=title]");
  sheet.ariaLabel = body.querySelector("h2").textContent;
  sheet.focus();
  if (isForEditing && title) editTitle();
  isForEditing = false;
  // Someone who may only tick gets a card, which takes no typing.
  if (title) typeEarlyKeys(title);
  else early = [];
}

// Shows a draft whose to-do has gone, so that its text can be copied.
function showOrphan(key, { fields }) {
  body.replaceChildren(document.getElementById("orphan").content.cloneNode(true));
  body.firstElementChild.dataset.draft = key.slice(key.indexOf("todo "));
  const values = Object.values(fields).flat();
  const texts = values.filter((each) => typeof each === "string");
  body.querySelector("textarea").value = texts.join("\n\n");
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

// With nothing to save, Done, Skip and Later are the row's own actions, and so take effect at once.
addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    const namesWho = submitter?.name === "done_by";
    const isAnAction = namesWho || (["do", "later"].includes(submitter?.name) && canWait(submitter.value));
    if (!isAnAction || !body?.contains(form) || hasTyping(form)) return;
    event.preventDefault();
    event.stopPropagation();
    const pick = [pickAt(form.getAttribute("action")), form.elements.older.value];
    const fields = [[submitter.name, submitter.value], ["pick", pick.filter(Boolean).join(",")]];
    if (namesWho) fields.push(["do", "done"]);
    close();
    send("/todos/act", fields);
  },
  { capture: true },
);

on("after:request", (ctx, event) => {
  const source = ctx.sourceElement;
  if (source.id === "editor" && body.contains(source) && succeeded(ctx)) return close();
  if (!source.matches("a.body")) return;
  if (sheet.open) event.preventDefault();
  else if (succeeded(ctx)) opener = source.closest(".todo");
});

on("finally:request", (ctx) => {
  if (!ctx.sourceElement.matches("a.body") || succeeded(ctx)) return;
  early = [];
  isForEditing = false;
});

on("after:swap", () => {
  if (body?.firstElementChild && !sheet.open) open();
});

// Today offers the last unsaved draft, since its row may have moved or be inside a fold by now.
if (location.pathname === "/" && !document.querySelector("#toast > *"))
  editorDrafts().slice(-1).forEach(offer);

sheet?.addEventListener("close", () => {
  if (!sheet.open) close();
});

sheet?.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel], [data-close]")) return;
  event.preventDefault();
  sheet.close();
});

// A click outside closes it only if the press began there, not if text was being selected.
sheet?.addEventListener("pointerdown", (event) => {
  if (event.target !== sheet) return;
  const closeIfOutside = ({ target }) => {
    if (target === sheet) sheet.close();
  };
  sheet.addEventListener("click", closeIfOutside, { once: true });
});
