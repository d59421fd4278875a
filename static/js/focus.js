// Focus stays where it is. When a change takes away the row that had it, a neighbour gets it.
import { on } from "./htmx.js";

// htmx would otherwise go back to such a field after every swap around it.
document.addEventListener("focusin", ({ target }) => target.removeAttribute("autofocus"));
document.activeElement?.removeAttribute("autofocus");

const controls = (part) => [...part.querySelectorAll("a, button, summary, input:not([type=hidden])")];

on("before:swap", (ctx, { detail: { tasks } }) => {
  const focused = document.activeElement;
  if (ctx.sourceElement.matches("[hx-trigger]")) {
    for (const task of tasks) (task.fragment ?? task.fresh).querySelector("[autofocus]")?.removeAttribute("autofocus");
  }
  const part = focused.closest("main li[id], main [data-part]");
  if (!part) return;
  const rows = [...document.querySelectorAll("main .row[id]")];
  const at = rows.indexOf(part);
  const near = at < 0 ? [] : [...rows.slice(at + 1), ...rows.slice(0, at).reverse()];
  ctx.focus = { focused, part, nth: controls(part).indexOf(focused), near };
});

// A refusal may stand far from the button that was pressed.
on("after:swap", ({ response, sourceElement }) => {
  if (response.status === 422) sourceElement.querySelector(".error")?.scrollIntoView({ block: "center" });
});

on("after:swap", (ctx) => {
  if (!ctx.focus || document.activeElement !== document.body) return;
  const { focused, part, nth, near } = ctx.focus;
  const same = document.getElementById(part.id);
  // A fold gives way to the next of its repeats.
  const repeat = part.dataset.task && document.querySelector(`[data-task="${part.dataset.task}"]`);
  const other = repeat || near.find((each) => each.isConnected);
  const target = same ? controls(same)[nth] : other?.querySelector(focused.matches(".tick") ? ".tick" : "a, button:not(.tick)");
  (target ?? document.getElementById("main")).focus({ preventScroll: true });
});
