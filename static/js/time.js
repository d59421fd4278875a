// Tells the time by the server's clock, since a device's own may be wrong.
import { on } from "./htmx.js";

// An answer that took longer says too little about when it was written.
const PROMPT_MS = 3000;

export const isACopy = "kept" in document.body.dataset;

let ahead = Number(localStorage.getItem("server ahead"));

export const serverNow = () => Date.now() + ahead;

function setClock(now) {
  ahead = now - Date.now();
  try {
    localStorage.setItem("server ahead", ahead);
  } catch {
    // The device is full. This page knows, and the next will learn it from the server.
  }
}

// When the server drew what the page is showing, and the to-do that is open in the sheet.
export const drawnAt = { page: Number(document.body.dataset.now), sheet: 0 };

if (drawnAt.page && !isACopy) {
  const [navigation] = performance.getEntriesByType("navigation");
  setClock(drawnAt.page + Math.round(performance.now() - (navigation?.responseStart ?? 0)));
}

on("before:request", (ctx) => {
  ctx.sentAt = Date.now();
});

on("after:request", ({ response, sentAt, sourceElement }) => {
  const now = Number(response.headers.get("Recurring-Now"));
  if (!now) return;
  if (Date.now() - sentAt < PROMPT_MS) setClock(now);
  if (response.status >= 400 || sourceElement.matches(".preview")) return;
  if (sourceElement.matches("a.body, #editor-items")) drawnAt.sheet = now;
  // The rows of a page that stands in for another are never brought up to date.
  else if (!document.querySelector("[data-stands-in]")) drawnAt.page = now;
});
