// Reports an expired login, or a request that failed, and leaves the page as it is.
import { connection } from "./connection.js";
import { differsFromDrawn, element } from "./dom.js";
import { on } from "./htmx.js";
import { _ } from "./i18n.js";

const SLOW_MS = 3000;

export const trouble = document.getElementById("trouble");

// Refreshes and previews, which nobody is waiting for.
const isQuiet = (ctx) => ctx.sourceElement.matches("[hx-trigger]");

const typedIn = new Set();
document.addEventListener("input", ({ target }) => typedIn.add(target));

// Returns whether loading the page again would take something from the person.
export const isBeingUsed = () =>
  document.querySelector("dialog[open], .secret, #selecting:checked") ||
  document.getElementById("text")?.value ||
  [...typedIn].some((each) => each.isConnected && differsFromDrawn(each));

on("after:request", (ctx, event) => {
  const { status, headers, raw } = ctx.response;
  // The queue keeps it, and says what became of it.
  if (ctx.entry && status >= 400 && !raw?.redirected) {
    const message = _("You have been signed out. Your changes will be saved when you sign in.");
    if (status === 401) complain(message, { status });
    else if (status === 503) complain(ctx.text, { passing: true });
    return;
  }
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
  if (status === 404 && ctx.sourceElement.matches("#poll, #refresh")) {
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
  else if (status >= 500 && headers.has("Recurring-Now")) complain(ctx.text, { passing: true });
});

function onNoAnswer(ctx) {
  if (ctx.response || ctx.entry || isQuiet(ctx)) return;
  if (ctx.request.method !== "GET") return complain(_("No connection, so that was not saved."));
  complain(_("That cannot be opened with no connection."), { passing: true });
  // What the row itself holds is the next best thing.
  const inside = ctx.sourceElement.closest(".todo")?.querySelector(".inside:not(:has(.unopened))");
  inside?.toggleAttribute("open", true);
}

on("error", onNoAnswer);

// A form that cannot wait in the queue is not given up on, since it may yet be saved.
on("before:request", (ctx) => {
  if (ctx.entry || isQuiet(ctx) || ctx.request.method === "GET") return;
  const message = _("The server has not answered yet, so that may not be saved.");
  ctx.slowness = setTimeout(complain, SLOW_MS, message, { passing: true });
});
on("finally:request", (ctx) => clearTimeout(ctx.slowness));
connection.addEventListener("hopeless", ({ detail }) => onNoAnswer(detail));
on("finally:request", (ctx) => ctx.hasTimedOut && onNoAnswer(ctx));

// The service worker has held this page, whose form would have led to the browser's own error.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data === "not saved" && !document.hidden) complain(_("No connection, so that was not saved."));
});

// It can lie over a page's heading for as long as there is no connection.
trouble.addEventListener("click", ({ target }) => target === trouble && trouble.replaceChildren());

// Shows a message. One that is `passing` goes when any request works.
export function complain(message, { status, passing = false } = {}) {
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
