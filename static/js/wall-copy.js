// Keeps a copy of the wall for the service worker to show, and leaves a wall that has had its day.
import { isOffline } from "./connection.js";
import { fetchFromTheSite, on, succeeded } from "./htmx.js";
import { ownEntries, remove, waiting } from "./queue.js";
import { drawnAt, isACopy, serverNow } from "./time.js";
import { days } from "./wall-days.js";
import { CACHE, eraseCopy, folder } from "./wall-erasing.js";

const SETTLING_MS = 2000;
const MEANWHILE_MS = 15 * 60_000;

const { release } = document.body.dataset;
const asking = () => document.getElementById("asking").dataset;
const registered = navigator.serviceWorker
  ?.register(`/push-worker.js?release=${release}`, { scope: folder, updateViaCache: "all" })
  .catch(() => {});

let hasEnded = false;

async function keepCopy() {
  const headers = { "Recurring-Background": "true", "Recurring-Copy": "true" };
  const signal = AbortSignal.timeout(30_000);
  const address = document.getElementById("refresh").getAttribute("hx-get");
  const page = await fetchFromTheSite(address, { headers, signal, redirect: "error" });
  // A page of a later release needs files that this one does not know.
  if (!page.ok || hasEnded || asking().release !== release) throw new Error("not kept");
  const cache = await caches.open(CACHE);
  const files = [...document.querySelectorAll("[src^='/assets/'], [href^='/assets/']")];
  const wanted = new Set(files.map((each) => each.src ?? each.href));
  const held = (await cache.keys()).map(({ url }) => url);
  await cache.addAll([...wanted].filter((url) => !held.includes(url)));
  await cache.put(folder, page);
  for (const url of held) if (url.includes("/assets/") && !wanted.has(url)) cache.delete(url);
}

// When the page that is kept was drawn, or 0 while it has yet to be fetched.
let keptAt = 0;

// An entry that has been sent is drawn over any older copy, and so stays until there is none.
async function keep() {
  const drawn = drawnAt.page;
  if (await registered) await keepCopy();
  keptAt = drawn;
  for (const entry of ownEntries()) if (entry.sentAt <= drawn) remove(entry);
}

let timer;

function keepLater(delay) {
  clearTimeout(timer);
  keptAt = 0;
  // A failure needs no word. The next answer tries again.
  timer = setTimeout(() => keep().catch(() => {}), delay);
}

async function end() {
  hasEnded = true;
  await eraseCopy();
}

function eraseIfPastItsLastDay() {
  if (!asking().endsAt || serverNow() < Number(asking().endsAt)) return;
  for (const column of document.querySelectorAll(".column")) column.remove();
  end();
}

let isLeaving = false;

// The page that then loads says that the link has ended, and sends any ticks that still wait.
on("after:request", async ({ response: { status, headers }, sourceElement }) => {
  if (status !== 404 || !headers.has("Recurring-Now") || isLeaving) return;
  if (!sourceElement.matches("#poll, #refresh")) return;
  isLeaving = true;
  await end();
  location.reload();
});

on("finally:request", async () => {
  const isBusy = isOffline || waiting().length;
  if (asking().release === release || isBusy || isLeaving) return;
  isLeaving = true;
  // The worker would otherwise lose patience with a slow site, and bring back this release.
  await globalThis.caches?.delete(CACHE);
  location.reload();
});

on("after:swap", (ctx) => {
  // htmx sends this even for a poll that found nothing.
  const isCurrent = ctx.response?.status === 204 && drawnAt.page - keptAt < MEANWHILE_MS;
  if (succeeded(ctx) && !isCurrent) keepLater(SETTLING_MS);
});
days.addEventListener("turned", eraseIfPastItsLastDay);
eraseIfPastItsLastDay();
if (!isACopy) keepLater(0);
// A home screen starts at the address with the secret, which only the server would have left.
else if (document.getElementById("act")) history.replaceState(null, "", folder);
