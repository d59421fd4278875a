// Makes the Undo key undo the last action, even one that is waiting or whose answer is on its way.
import { connection, isOffline } from "./connection.js";
import { on, succeeded } from "./htmx.js";
import { _ } from "./i18n.js";
import { takeBack } from "./pending.js";
import { ownEntries, queue, remove } from "./queue.js";
import { say } from "./toast.js";

// The last form that was sent from this page, until it has been answered.
let last = null;
// For each Undo button from the server, the entry whose answer brought it, if it was one.
const entryOfButton = new WeakMap();

const canBeTakenBack = (entry) =>
  entry.path !== "/undo/queued" && ownEntries().some(({ key }) => key === entry.key);

export function undo() {
  // Until its answer comes, the button on the page is for an earlier change.
  if (!last) document.getElementById("undo")?.click();
  else if (!last.entry) last.isToBeUndone = true;
  else if (canBeTakenBack(last.entry)) takeBack(last.entry);
}

// Says what was done, since the server cannot.
function offerUndo() {
  const entry = last?.entry;
  if (!entry || last.isOffered) return;
  last.isOffered = true;
  if (canBeTakenBack(entry)) say(entry.words, _("Undo"), () => takeBack(entry));
  else if (entry.path === "/undo/queued") say(_("Undone."));
}

on("config:request", (ctx) => {
  if (!ctx.sourceElement.matches("form:not(#queue)")) return;
  last = ctx;
  if (isOffline) offerUndo();
});

connection.addEventListener("lost", offerUndo);
queue.addEventListener("stalled", offerUndo);

on("finally:request", (ctx) => {
  const isAnswered = last?.entry ? ctx.outcome && ctx.entry?.key === last.entry.key : ctx === last;
  if (isAnswered) last = null;
  if (!succeeded(ctx)) return;
  // The device's copies must no longer be drawn over with what has been undone.
  const undone = entryOfButton.get(ctx.request.submitter);
  if (undone) remove(undone);
  const button = document.querySelector("form > #undo");
  if (button && !entryOfButton.has(button)) entryOfButton.set(button, ctx.entry);
  // After a redirect, its button is on the next page.
  if (ctx.isToBeUndone && !ctx.response.headers.has("HX-Redirect"))
    document.getElementById("undo")?.click();
});
