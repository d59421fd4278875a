// Opens the checklist of a to-do that needs every item, in place of ticking it with one missing.
import { isHeldOpen, pickAt, rowFor } from "./actions.js";
import { missingIn } from "./entries.js";
import { on } from "./htmx.js";
import { _ } from "./i18n.js";
import { say } from "./toast.js";

const CLOSINGS = ["done", "close", "yesterday"];
const MOST_NAMED = 3;

// The row whose checklist is on its way, and whose missing items are then to be named.
let awaited = null;
// The opened to-do whose Done was refused. It goes on saying why as its items are redrawn.
let refusedForm = null;

function whyNot(title, missing) {
  if (!missing.length) return _("“{title}” is not done, as it needs every item.", { title });
  const items = missing.slice(0, MOST_NAMED).join(", ");
  if (missing.length <= MOST_NAMED)
    return _("“{title}” is not done, as it still needs: {items}.", { title, items });
  return _("“{title}” is not done, as it still needs: {items} and more.", { title, items });
}

function showWhatIsMissing(row) {
  row.querySelector(".inside").open = true;
  const missing = missingIn(row);
  awaited = missing.length ? null : row.id;
  say(whyNot(row.querySelector(".title").textContent.trim(), missing));
}

function heldRowIn(form, submitter) {
  const body = new FormData(form, submitter);
  const path = submitter?.getAttribute("formaction") ?? "";
  if (!path.endsWith("/act") || !CLOSINGS.includes(body.get("do"))) return null;
  const picks = path === "/todos/act" ? body.getAll("pick") : [pickAt(path)];
  const row = picks.length === 1 && rowFor(picks[0]);
  return row && row.querySelector(".inside") && isHeldOpen(row) ? row : null;
}

function nameWhatIsMissing(form) {
  const line = form.querySelector("[data-every-item]");
  const missing = missingIn(form);
  if (!line || !missing.length) return;
  line.textContent = whyNot(form.querySelector("h1, h2").textContent, missing);
  line.className = "error";
}

// Says so in an opened to-do, and returns whether anything is missing.
function isHeldInEditor(form, submitter) {
  const line = form.querySelector("[data-every-item]");
  const isClosing = submitter?.name === "done_by" || CLOSINGS.includes(submitter?.value);
  // Saving an edited checklist, or no longer needing every item, is for the server to judge.
  if (!line || !isClosing || form.querySelector("#section-checklist[open]")) return false;
  if (!missingIn(form).length) return false;
  submitter.closest("[popover]")?.hidePopover();
  refusedForm = form;
  nameWhatIsMissing(form);
  line.scrollIntoView({ block: "nearest" });
  return true;
}

addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    const row = form.id === "act" && heldRowIn(form, submitter);
    if (row) showWhatIsMissing(row);
    else if (form.id !== "editor" || !isHeldInEditor(form, submitter)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

on("after:swap", () => {
  if (refusedForm?.isConnected) nameWhatIsMissing(refusedForm);
  const row = awaited && document.getElementById(awaited);
  if (row && missingIn(row).length) showWhatIsMissing(row);
});
