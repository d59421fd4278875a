// Makes the Undo key undo the last action, even one whose answer is still on its way.
import { on, succeeded } from "./htmx.js";

let unanswered = null;

export function undo() {
  // Until that answer comes, the button on the page is for an earlier change.
  if (unanswered) unanswered.isToBeUndone = true;
  else document.getElementById("undo")?.click();
}

on("config:request", (ctx) => {
  if (ctx.sourceElement.matches("form")) unanswered = ctx;
});

on("finally:request", (ctx) => {
  if (ctx === unanswered) unanswered = null;
  if (!ctx.isToBeUndone || !succeeded(ctx)) return;
  // After a redirect, its button is on the next page.
  if (!ctx.response.headers.has("HX-Redirect")) document.getElementById("undo")?.click();
});
