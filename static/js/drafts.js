// Keeps what is typed in a form marked data-draft, through Escape, a reload and leaving the page.
// It stays in this tab, until the form is saved or cancelled or its owner signs out.
import { element, firstInput } from "./dom.js";
import { changedEarly } from "./early.js";
import { on, succeeded } from "./htmx.js";
import { _ } from "./i18n.js";

export const keyOf = (form) => `draft ${document.body.dataset.user} ${form.dataset.draft}`;
export const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)));
const controlsNamed = (form, name) => [...form.elements].filter((each) => each.name === name);
const isBox = (control) => control.matches("[type=checkbox], [type=radio]");

const dropDraft = (form) => sessionStorage.removeItem(keyOf(form));

// Returns the key and the draft of each to-do that has unsaved typing.
export const editorDrafts = () =>
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith(`draft ${document.body.dataset.user} todo `))
    .map((key) => [key, JSON.parse(sessionStorage.getItem(key))]);

// Saves a control's value in its form's draft. A header's value is a secret, and is never saved.
export function keepDraft(control) {
  const { form, name } = control;
  if (!form?.matches("[data-draft]") || !name || name === "header_value") return;
  // What is entered in a menu is part of pressing its button.
  if (control.closest("[popover]")) return;
  // With the form as it was first drawn, so that a change made elsewhere meanwhile is still noticed.
  const { was, title, older } = form.elements;
  const url = form.getAttribute("action") + (older?.value ? "?folded" : "");
  const draft = draftOf(form) ?? { was: was?.value, url, title: title?.defaultValue, fields: {} };
  draft.fields[name] = controlsNamed(form, name).map((each) =>
    isBox(each) ? each.checked : each.value,
  );
  sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
}

// Puts saved values into a form's controls, and returns whether that changed any.
function fill(form, fields) {
  let differs = false;
  for (const [name, values] of Object.entries(fields)) {
    values.forEach((value, index) => {
      const control = controlsNamed(form, name)[index];
      const property = control && isBox(control) ? "checked" : "value";
      if (!control || control[property] === value) return;
      control[property] = value;
      control.closest("details")?.toggleAttribute("open", true);
      control.dispatchEvent(new Event("change", { bubbles: true }));
      differs = true;
    });
  }
  return differs;
}

// Puts a form's draft back into it, unless the form is showing a refusal of what was sent.
// The controls in `newer` have been changed since, and are left as they are.
export function restoreDraft(form, newer = []) {
  const draft = form && draftOf(form);
  if (!draft || form.querySelector(".error[role=alert]")) return;
  for (const control of newer) if (control.form === form) delete draft.fields[control.name];
  if (!fill(form, draft.fields)) return dropDraft(form);
  // Again, since filling one control can grow the row that holds another.
  fill(form, draft.fields);
  if (draft.was) form.elements.was.value = draft.was;
  firstInput(form).dispatchEvent(new Event("input", { bubbles: true }));
  if (!form.querySelector("[data-cancel]")) return;
  const textContent = _("What you typed earlier is back. Save it, or press Cancel to discard it.");
  form.prepend(element("p", { className: "notice", textContent }));
}

document.addEventListener("input", (event) => {
  if (event.isTrusted) keepDraft(event.target);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-cancel]")?.closest("[data-draft]");
  if (form) dropDraft(form);
});

const isSaved = (ctx) => ctx.sourceElement.matches("[data-draft]:not([data-clear])");

// While it is being saved it plainly takes no typing, which the answer would sweep away.
on("config:request", (ctx) => {
  if (!isSaved(ctx)) return;
  ctx.focused = document.activeElement;
  ctx.sourceElement.inert = true;
});

// Lets a form whose save has failed take typing again.
function release(ctx) {
  if (!isSaved(ctx) || succeeded(ctx) || !ctx.sourceElement.inert) return;
  ctx.sourceElement.inert = false;
  ctx.focused.focus();
}

on("error", release);

on("after:request", (ctx) => {
  release(ctx);
  if (isSaved(ctx) && succeeded(ctx)) dropDraft(ctx.sourceElement);
});

// Sent by the browser itself, a form was saved if the next page is one that it was redirected to.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.matches("[data-draft]") && !defaultPrevented)
    sessionStorage.setItem("sent", keyOf(target));
});

const wasRedirected =
  performance.getEntriesByType("navigation")[0]?.redirectCount && document.body.dataset.user;
if (wasRedirected) sessionStorage.removeItem(sessionStorage.getItem("sent"));
sessionStorage.removeItem("sent");

addEventListener("DOMContentLoaded", () => {
  const newer = changedEarly();
  for (const form of document.querySelectorAll("[data-draft]")) restoreDraft(form, newer);
  newer.forEach(keepDraft);
});
