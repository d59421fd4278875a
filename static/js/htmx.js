// Loads htmx, and lets other scripts hear its events.
// It is fetched only once the page has loaded, so that an unreachable CDN delays nothing.
import { element } from "./dom.js";
import { standIn } from "./stand-in.js";

addEventListener("load", () => {
  const { htmx: src, htmxIntegrity: integrity } = document.body.dataset;
  const checked = integrity ? { integrity, crossOrigin: "anonymous" } : {};
  document.head.append(element("script", { src, onerror: standIn, ...checked }));
  setTimeout(standIn, 2000);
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

// Until htmx or its stand-in is listening, a refresh or a preview has to wait.
export const listening = new Promise((resolve) =>
  document.addEventListener("htmx:after:process", resolve, { once: true }),
);

export const refresh = () =>
  listening.then(() => document.body.dispatchEvent(new Event("refresh")));

// A form that was typed in before anything was listening gets its preview then.
const typedEarly = new Set();
document.addEventListener("input", ({ target }) => typedEarly.add(target.form));
listening.then(() => typedEarly.forEach((form) => form?.dispatchEvent(new Event("input"))));
