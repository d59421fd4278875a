// Reports a lost connection, an expired login or any other failure, and leaves the page as it is.
import { element } from "./dom.js";
import { on } from "./htmx.js";
import { _ } from "./i18n.js";

export const trouble = document.getElementById("trouble");

// Refreshes and previews, which nobody is waiting for.
const isQuiet = (ctx) => ctx.sourceElement.matches("[hx-trigger]");
const isBeingUsed = () =>
  document.querySelector("dialog[open]") || document.getElementById("text")?.value;

on("after:request", (ctx, event) => {
  const { status, headers, raw } = ctx.response;
  // An earlier success must not seem to answer this. Its Undo key still works.
  if (status >= 400 && !isQuiet(ctx)) document.getElementById("toast").hidden = true;
  const type = headers.get("Content-Type") ?? "";
  if (status < 400 || (status === 422 && type.includes("html"))) {
    if (!isQuiet(ctx) || "passing" in trouble.dataset) trouble.replaceChildren();
    return;
  }
  event.preventDefault();
  // The change was made, and took away what this page was about.
  if (status === 404 && raw?.redirected) return location.assign("/");
  // Someone else has deleted it, or ended the sharing. A board on a wall would show it for ever.
  if (status === 404 && ctx.sourceElement.id === "poll") {
    if (!isBeingUsed()) location.reload();
    return;
  }
  if (!isQuiet(ctx)) {
    const message = type.includes("plain")
      ? ctx.text
      : _("The server failed, so that was not saved.");
    return complain(message, { status });
  }
  if (status === 401) complain(_("You have been signed out."), { status, passing: true });
  else if (status >= 500) complain(_("No connection to the server."), { status, passing: true });
});

on("error", (ctx) => {
  if (ctx.response) return;
  if (isQuiet(ctx)) complain(_("No connection to the server."), { passing: true });
  else complain(_("No connection, so that was not saved."));
});

// Shows a message. One that is `passing` goes when any request works.
function complain(message, { status, passing = false } = {}) {
  const isKept = passing && trouble.firstChild && (status !== 401 || trouble.querySelector("a"));
  if (isKept) return;
  trouble.toggleAttribute("data-passing", passing || status === 401);
  trouble.replaceChildren(message);
  if (status === 401) {
    // In a new tab, so that whatever was typed here stays.
    const link = { href: "/login", target: "_blank", textContent: _("Sign in") };
    trouble.append(element("a", link));
  }
}
