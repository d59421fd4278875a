// Tells the server which parts of the page are showing, so that it answers with those that changed.
import { all } from "./dom.js";
import { on, refresh, succeeded } from "./htmx.js";

const isPreview = (ctx) => ctx.sourceElement.matches(".preview");
// In the order of their opening, since the server fills only the latest few.
const opened = new Set(all("[data-lazy][open]").map((each) => each.id));

on("before:request", (ctx, event) => {
  if (ctx.sourceElement.id === "poll" && document.hidden) return event.preventDefault();
  if (isPreview(ctx)) return;
  const stamps = all("[data-part]").map((each) => each.dataset.part);
  ctx.request.headers["Recurring-Parts"] = stamps.join(" ");
  ctx.request.headers["Recurring-Open"] = [...opened].join(" ");
  // While this holds, the server need not draw the page. See web/htmx/tags.py.
  ctx.request.headers["Recurring-Tag"] = document.body.dataset.tag ?? "";
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches("[data-lazy]")) return;
    opened.delete(target.id);
    if (!target.open) return;
    opened.add(target.id);
    if (target.querySelector(":scope > .unopened")) refresh();
  },
  { capture: true },
);

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => {
  if (target.form) typedIn.add(target.form);
});
on("after:request", (ctx) => {
  if (succeeded(ctx)) typedIn.delete(ctx.sourceElement);
});

// Returns whether a part has what exists only in this page: typing, a refusal or a new secret.
function wouldLoseSomething(part) {
  if (part.querySelector(".secret, .error[role=alert]")) return true;
  return [part, ...part.querySelectorAll("form")].some((each) => typedIn.has(each));
}

on("before:swap", (ctx, { detail: { tasks } }) => {
  const own = [ctx.sourceElement, ctx.request.submitter].filter(Boolean);
  const isOwn = (part) => own.some((each) => part.contains(each) || each.contains(part));
  const free = tasks.filter(
    ({ target }) => !target?.dataset.part || isOwn(target) || !wouldLoseSomething(target),
  );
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
  const tag = response.headers.get("Recurring-Tag");
  if (tag) document.body.dataset.tag = tag;
  const token = response.headers.get("Recurring-Token");
  if (!token) return;
  for (const input of document.getElementsByName("csrf_token")) input.value = token;
});

// Coming back to the tab is a visit, which wakes an inactive account. A timer is not.
function refreshIfVisible() {
  if (!document.hidden) refresh();
}

document.addEventListener("visibilitychange", refreshIfVisible);
addEventListener("focus", refreshIfVisible);
