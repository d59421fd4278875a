// What is typed in a form marked data-draft outlasts Escape, a reload and leaving the page.
// It stays in this tab, until the form is saved or cancelled or its owner signs out.
import { on, succeeded } from "./htmx.js";

const keyOf = (form) => `draft ${document.body.dataset.user} ${form.dataset.draft}`;
const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)));
const namesakes = (form, name) => [...form.elements].filter((each) => each.name === name);
const isBox = (control) => control.matches("[type=checkbox], [type=radio]");

export const hasDraft = (form) => draftOf(form) !== null;
export const dropDraft = (form) => sessionStorage.removeItem(keyOf(form));

export function keepDraft(control) {
  const { form, name } = control;
  if (!form?.matches("[data-draft]") || !name || name === "header_value") return;
  // With the form as it was first drawn, so that a change made elsewhere meanwhile is still noticed.
  const draft = draftOf(form) ?? { was: form.elements.was?.value, fields: {} };
  draft.fields[name] = namesakes(form, name).map((each) => (isBox(each) ? each.checked : each.value));
  sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
}

export function restoreDraft(form) {
  const draft = form && draftOf(form);
  if (!draft || form.querySelector(".error[role=alert]")) return;
  let differs = false;
  for (const [name, values] of Object.entries(draft.fields)) {
    values.forEach((value, index) => {
      const control = namesakes(form, name)[index];
      const property = control && isBox(control) ? "checked" : "value";
      if (!control || control[property] === value) return;
      control[property] = value;
      control.closest("details")?.toggleAttribute("open", true);
      control.dispatchEvent(new Event("change", { bubbles: true }));
      differs = true;
    });
  }
  if (!differs) return dropDraft(form);
  if (draft.was) form.elements.was.value = draft.was;
  form.querySelector("input:not([type=hidden])").dispatchEvent(new Event("input", { bubbles: true }));
  if (!form.querySelector("[data-cancel]")) return;
  const textContent = "What you typed here earlier is back, and not yet saved. Cancel discards it.";
  form.prepend(Object.assign(document.createElement("p"), { className: "notice", textContent }));
}

document.addEventListener("input", (event) => event.isTrusted && keepDraft(event.target));

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-cancel]")?.closest("[data-draft]");
  if (form) dropDraft(form);
});

on("after:request", (ctx) => {
  if (ctx.sourceElement.matches("[data-draft]:not([data-clear])") && succeeded(ctx)) dropDraft(ctx.sourceElement);
});

// Sent by the browser itself, a form that is refused comes back with its text.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.getAttribute("action") === "/logout") sessionStorage.clear();
  else if (target.matches("[data-draft]") && !defaultPrevented) dropDraft(target);
});

addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-draft]").forEach(restoreDraft));
