// Loads htmx, and lets other scripts hear its events.
// It is fetched only once the page has loaded, so that an unreachable CDN delays nothing.
import { element } from "./dom.js";
import "./stand-in.js";

const PATIENCE_MS = 2000;

// Resolves once htmx is listening, or it is clear that the stand-in must go on.
export const listening = new Promise((resolve) => {
  document.addEventListener("htmx:after:process", resolve, { once: true });
  addEventListener("load", () => {
    const { htmx: src, htmxIntegrity: integrity } = document.body.dataset;
    const checked = integrity ? { integrity, crossOrigin: "anonymous" } : {};
    document.head.append(element("script", { src, onerror: resolve, ...checked }));
    setTimeout(resolve, PATIENCE_MS);
  });
});

// Hears one of htmx's events, or the stand-in's.
export function on(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => {
    if (event.detail.ctx) listener(event.detail.ctx, event);
  });
}

const BAD_GATEWAY = 502;

// Fails unless the site itself answers, which it shows by stating the time. A hotspot's page must
// not pass for a save. A proxy's own refusal, as of a form that is too large, is an answer.
export async function fetchFromTheSite(...given) {
  const response = await fetch(...given);
  const isRefusal = response.status >= 400 && response.status < BAD_GATEWAY;
  if (response.headers.has("Recurring-Now") || isRefusal) return response;
  throw new Error("Something other than the site answered.");
}

on("before:request", (ctx) => {
  ctx.fetch = fetchFromTheSite;
});

export const succeeded = (ctx) => ctx.response?.status < 400;

// A refresh waits for htmx, which changes only what differs. The stand-in replaces whole parts.
export const refresh = () =>
  listening.then(() => document.body.dispatchEvent(new Event("refresh")));
