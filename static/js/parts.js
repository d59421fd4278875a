// Tells the server which parts of the page are showing, so that it answers with those that changed.
import { on, refresh, succeeded } from "./htmx.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const isPreview = (ctx) => ctx.sourceElement.matches(".preview");
// In the order of their opening, since the server fills only the latest few.
const opened = new Set(all("[data-lazy][open]").map((each) => each.id));

on("before:request", (ctx, event) => {
  if (ctx.sourceElement.id === "poll" && document.hidden) return event.preventDefault();
  if (isPreview(ctx)) return;
  ctx.request.headers["Recurring-Parts"] = all("[data-part]").map((each) => each.dataset.part).join(" ");
  ctx.request.headers["Recurring-Open"] = [...opened].join(" ");
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches("[data-lazy]")) return;
    opened.delete(target.id);
    if (target.open) opened.add(target.id);
    if (target.open && target.querySelector(":scope > .unopened")) refresh();
  },
  { capture: true },
);

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => target.form && typedIn.add(target.form));
on("after:request", (ctx) => succeeded(ctx) && typedIn.delete(ctx.sourceElement));

// Typing, a refusal and a secret that is shown once exist only in this page.
const isHeld = (part) =>
  part.querySelector(".secret, .error[role=alert]") || [part, ...part.querySelectorAll("form")].some((each) => typedIn.has(each));

on("before:swap", (ctx, { detail: { tasks } }) => {
  const own = [ctx.sourceElement, ctx.request.submitter].filter(Boolean);
  const isOwn = (part) => own.some((each) => part.contains(each) || each.contains(part));
  const free = tasks.filter(({ target }) => !target?.dataset.part || isOwn(target) || !isHeld(target));
  tasks.splice(0, tasks.length, ...free);
  // The server does not know which sections have been opened or closed since it was asked.
  ctx.sections = all("details[id]").map((each) => [each.id, each.open]);
});

on("after:swap", (ctx) => {
  for (const [id, open] of ctx.sections ?? []) {
    const details = document.getElementById(id);
    details?.toggleAttribute("open", open || Boolean(details.querySelector("[aria-invalid]")));
  }
});

on("after:request", ({ response }) => {
  const token = response.headers.get("Recurring-Token");
  for (const input of token ? document.getElementsByName("csrf_token") : []) input.value = token;
});

// Coming back to the tab is a visit, which wakes an inactive account. A timer is not.
const back = () => document.hidden || refresh();
document.addEventListener("visibilitychange", back);
addEventListener("focus", back);
