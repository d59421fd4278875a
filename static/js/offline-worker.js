// The part of the service worker that stands in for the site when that cannot be reached.
// It serves what `copies.js` has kept, and sends the queue when no page is open.
//
// A later release's worker takes over only once every page is closed. With `skipWaiting`, a page that
// Chromium is opening at that moment can hang, or miss the worker.

const PATIENCE_MS = 1500;
// For a site that has just answered, and so is only slow.
const LONG_PATIENCE_MS = 15_000;
// After one page has had to wait, the next few need not. Each copy tries the site by itself.
const DOWN_FOR_MS = 10_000;
const BAD_GATEWAY = 502;

let downUntil = 0;
// Whether a copy has just reached the site, and is making way for the real page.
let isReachable = false;

// A list's link registers this worker too, for its own folder. It has one page, and its own cache.
const folder = new URL(registration.scope).pathname;
const isForALink = folder !== "/";
const cacheName = isForALink ? `copies ${folder}` : "copies";

const kept = (path) => caches.match(path, { cacheName, ignoreVary: true });

addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])),
);

addEventListener("message", ({ data, ports }) => {
  if (data !== "reachable") return;
  isReachable = true;
  ports[0].postMessage("noted");
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (pathname.startsWith("/assets/")) event.respondWith(file(request));
  else if (request.mode !== "navigate") return;
  // A login's pages must not stand in for a link's.
  else if (!isForALink && pathname.startsWith("/wall/")) return;
  // These wait for the sign-in provider, and a code works once, so no copy may cut in. They are
  // still answered here, or the browser would ask a second time beside its preload.
  else if (pathname.startsWith("/login/oidc")) event.respondWith(fromTheSite(event));
  else if (request.method === "GET") event.respondWith(page(event, isForALink ? folder : pathname));
  else event.respondWith(fetch(request).catch(stayOnTheForm));
});

const file = async (request) => (await kept(request.url)) ?? fetch(request);
const fromTheSite = async (event) => (await event.preloadResponse) ?? fetch(event.request);

// Answers with the page from the site, or with a copy if the site fails or keeps it waiting.
async function page(event, path) {
  const asked = fromTheSite(event);
  const answer = asked.catch(() => null);
  event.waitUntil(answer);
  const copy = await kept(path === "/upcoming" ? "/offline/days" : path);
  const instead = copy ?? (await kept("/offline/none"));
  const usual = Date.now() < downUntil ? PATIENCE_MS / 5 : PATIENCE_MS;
  const patience = isReachable ? LONG_PATIENCE_MS : usual;
  // A download can take long to begin, and so can a page that has just been given up on.
  const mustWait = !instead || (!copy && (isReachable || path.includes(".")));
  isReachable = false;
  const response = await (mustWait ? answer : Promise.race([answer, after(patience)]));
  // A proxy says in its own words that the site is down. Ours name the cause.
  const isDown = !response || (response.status >= BAD_GATEWAY && copy);
  downUntil = isDown ? Date.now() + DOWN_FOR_MS : 0;
  if (!isDown) return response;
  return instead ?? asked;
}

const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// An empty answer leaves the page as it is, with all that was typed in it.
async function stayOnTheForm() {
  for (const client of await clients.matchAll()) client.postMessage("not saved");
  return new Response(null, { status: 204 });
}

addEventListener("sync", (event) => event.waitUntil(sendWhatWaits()));

// It throws if the site cannot take an action yet, and the browser then tries again later.
async function sendWhatWaits() {
  const signedOut = new Set();
  for (;;) {
    // Read afresh each time, since a page may take an action back or send it.
    const entries = (await outbox.all()).filter(outbox.isWaiting);
    const entry = entries.find(({ account }) => !signedOut.has(account));
    if (!entry) return;
    const { status, outcome } = await outbox.send(entry);
    if (outcome) await outbox.update(entry.key, outcome);
    else if (status === 401) signedOut.add(entry.account);
    else throw new Error(`HTTP ${status}`);
  }
}
