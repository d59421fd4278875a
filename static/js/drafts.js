// What is typed in a form marked data-draft outlasts Escape, a reload and leaving the page.
// It stays in this tab, until the form is saved or cancelled or its owner signs out.
import { on, succeeded } from "./htmx.js";

export const keyOf = (form) => `draft ${document.body.dataset.user} ${form.dataset.draft}`;
export const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)));
const namesakes = (form, name) => [...form.elements].filter((each) => each.name === name);
const isBox = (control) => control.matches("[type=checkbox], [type=radio]");

const dropDraft = (form) => sessionStorage.removeItem(keyOf(form));

export const editorDrafts = () =>
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith(`draft ${document.body.dataset.user} todo `))
    .map((key) => [key, JSON.parse(sessionStorage.getItem(key))]);

export function keepDraft(control) {
  const { form, name } = control;
  if (!form?.matches("[data-draft]") || !name || name === "header_value") return;
  // With the form as it was first drawn, so that a change made elsewhere meanwhile is still noticed.
  const { was, title, older } = form.elements;
  const url = form.getAttribute("action") + (older?.value ? "?folded" : "");
  const draft = draftOf(form) ?? { was: was?.value, url, title: title?.defaultValue, fields: {} };
  draft.fields[name] = namesakes(form, name).map((each) => (isBox(each) ? each.checked : each.value));
  sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
}

export function restoreDraft(form) {
  const draft = form && draftOf(form);
  if (!draft || form.querySelector(".error[role=alert]")) return;
  let differs = false;
  // Twice, since filling one control can grow the row that holds another.
  for (const [name, values] of [draft.fields, draft.fields].flatMap(Object.entries)) {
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

const isSaved = (ctx) => ctx.sourceElement.matches("[data-draft]:not([data-clear])");

// While it is being saved it plainly takes no typing, which the answer would sweep away.
on("config:request", (ctx) => {
  if (!isSaved(ctx)) return;
  ctx.focused = document.activeElement;
  ctx.sourceElement.inert = true;
});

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
  if (target.getAttribute("action") === "/logout") sessionStorage.clear();
  else if (target.matches("[data-draft]") && !defaultPrevented) sessionStorage.setItem("sent", keyOf(target));
});

const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount && document.body.dataset.user;
if (wasRedirected) sessionStorage.removeItem(sessionStorage.getItem("sent"));
sessionStorage.removeItem("sent");

addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-draft]").forEach(restoreDraft));
