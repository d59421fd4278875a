// Keeps copies of the daily pages on the device, for the service worker to show with no connection.
import { connection } from "./connection.js";
import { fetchFromTheSite, on, succeeded } from "./htmx.js";
import { patched } from "./patching.js";
import { account, ownEntries, queue, remove } from "./queue.js";
import { drawnAt, isACopy, serverNow } from "./time.js";

const SETTLING_MS = 3000;
// How often the pages that are not showing are fetched: as one is opened or left, and otherwise.
const AT_A_TURN_MS = 60_000;
const MEANWHILE_MS = 15 * 60_000;
const IN_BACKGROUND = { "Recurring-Background": "true" };

// What the cache holds: whose it is, the lists that they had, and each page's version.
const stateOf = () => JSON.parse(localStorage.getItem("copies"));
// Whose page this is, and which lists they have. A copy that another could not see must go at once.
const sight = () => document.getElementById("asking").dataset.sight;
const ownPath = () => document.querySelector("#act [name=back]").value.split("?")[0];

export async function eraseCopies() {
  localStorage.removeItem("copies");
  await globalThis.caches?.delete("copies");
}

export const hasCopyOf = (path) => Boolean(stateOf()?.pages[path]);

// Resolves to the service worker's registration, or to nothing where there can be none.
export const registered = account
  ? navigator.serviceWorker
      ?.register(`/push-worker.js?release=${document.body.dataset.release}`, {
        updateViaCache: "all",
      })
      .catch(() => {})
  : undefined;

async function fetchOurs(path, headers) {
  const signal = AbortSignal.timeout(30_000);
  const response = await fetchFromTheSite(path, { headers, signal, redirect: "error" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

// Fetches what has changed: this page and any that is missing, or all once `every` has passed.
async function keep(every) {
  const seen = sight();
  const wanted = await (await fetchOurs("/offline/pages", IN_BACKGROUND)).json();
  if (wanted.account !== account || seen !== sight()) return;
  const state = stateOf() ?? { sight: seen, at: 0, pages: {} };
  localStorage.setItem("copies", JSON.stringify(state));
  const cache = await caches.open("copies");
  const held = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  const save = () => {
    // It may have been erased while a page was on its way.
    if (stateOf()?.sight !== seen) throw new Error("erased");
    localStorage.setItem("copies", JSON.stringify(state));
  };

  await cache.addAll(wanted.files.filter((path) => !held.has(path)));
  const boards = Object.entries(wanted.optional).filter(
    ([path]) => held.has(path) || path === ownPath(),
  );
  const pages = { ...wanted.pages, ...Object.fromEntries(boards) };
  // The pages of an earlier release need files that are about to go.
  const hasOldFiles = wanted.files.some((path) => !held.has(path));
  const isDue = hasOldFiles || Math.abs(wanted.now - state.at) >= every;
  let isWhole = true;
  for (const [path, version] of Object.entries(pages)) {
    // A patched copy has the version of the whole, as it was then.
    if (held.has(path) && [version, wanted.version].includes(state.pages[path])) continue;
    if (held.has(path) && !isDue && path !== ownPath()) {
      isWhole = false;
      continue;
    }
    await cache.put(path, await fetchOurs(path, { ...IN_BACKGROUND, "Recurring-Copy": "true" }));
    state.pages[path] = version;
    save();
  }
  if (!isWhole) return keepLater(MEANWHILE_MS, MEANWHILE_MS);
  for (const path of held) if (!(path in pages || wanted.files.includes(path))) cache.delete(path);
  Object.assign(state, { pages, at: wanted.now, version: wanted.version });
  save();
  isStale = false;
}

// Gives the copy of this page the swaps that the page was given. Resolves to whether it could.
async function patch(ctx) {
  const path = ownPath();
  if (!hasCopyOf(path)) return false;
  const cache = await caches.open("copies");
  const copy = await patched(await cache.match(path, { ignoreVary: true }), ctx);
  if (!copy) return false;
  await cache.put(path, copy);
  const state = stateOf();
  if (state?.sight !== sight()) return false;
  state.pages[path] = ctx.response.headers.get("Recurring-Version");
  localStorage.setItem("copies", JSON.stringify(state));
  return true;
}

// A row's checklist and notes are fetched as it opens. With no connection, the copy has them.
async function fillRows() {
  const gaps = () => document.querySelectorAll(".inside > .unopened");
  if (!gaps().length || !hasCopyOf(ownPath())) return;
  const copy = await caches.match(ownPath(), { cacheName: "copies", ignoreVary: true });
  if (!copy) return;
  const page = new DOMParser().parseFromString(await copy.text(), "text/html");
  for (const gap of gaps()) {
    const { id, dataset } = gap.parentElement;
    const kept = page.getElementById(id);
    if (kept?.dataset.version !== dataset.version) continue;
    gap.replaceWith(...kept.querySelectorAll(":scope > :not(summary)"));
  }
  window.htmx?.process(document.body);
  // Actions that are waiting are drawn over the items.
  queue.dispatchEvent(new Event("change"));
}

// Drops the entries that every page on the device now shows by itself.
function forgetWhatIsDrawn() {
  const oldest = Math.min(stateOf()?.at ?? Infinity, drawnAt.page - AT_A_TURN_MS);
  for (const entry of ownEntries()) if (entry.sentAt <= oldest) remove(entry);
}

let timer;
let isStale = false;

async function keepNow(every) {
  clearTimeout(timer);
  timer = null;
  // A failure needs no word. The next change or visit tries again.
  if (await registered) await navigator.locks.request("copies", () => keep(every)).catch(() => {});
  forgetWhatIsDrawn();
}

function keepLater(every, delay = SETTLING_MS) {
  isStale = true;
  clearTimeout(timer);
  timer = setTimeout(keepNow, delay, every);
}

// Sees to the copies after an answer for this page, with no request if it can.
async function follow(ctx) {
  forgetWhatIsDrawn();
  const { status, headers } = ctx.response;
  if (status === 204 && headers.has("Recurring-Tag") && !headers.has("Recurring-Frame")) {
    // The page's tag held, so nothing has changed. That leaves only an attempt that failed.
    if (isStale && !timer) keepLater(MEANWHILE_MS);
    return;
  }
  const isPatched = await navigator.locks?.request("copies", () => patch(ctx)).catch(() => false);
  const state = stateOf();
  if (!isPatched || !state) return keepLater(MEANWHILE_MS);
  if (state.version === headers.get("Recurring-Version")) return;
  const left = MEANWHILE_MS - Math.abs(serverNow() - state.at);
  if (left <= 0) keepLater(0);
  else if (!timer) keepLater(0, left);
}

// Returns whether it had to erase them.
function eraseIfOutOfSight() {
  const state = stateOf();
  if (!state || state.sight === sight()) return false;
  eraseCopies();
  return true;
}

function start() {
  if (!isACopy) {
    eraseIfOutOfSight();
    const state = stateOf();
    const { version } = document.body.dataset;
    const isMissing = ownPath().endsWith("/board") && !hasCopyOf(ownPath());
    if (!state?.version) keepLater(0, 500);
    else if (isMissing || (version && version !== state.version)) keepLater(AT_A_TURN_MS);
  }
  on("after:swap", (ctx) => {
    if (eraseIfOutOfSight()) keepLater(0, 0);
    else if (succeeded(ctx) && !ctx.sourceElement.matches(".preview, a.body")) follow(ctx);
  });
  on("after:request", ({ response, sourceElement }) => {
    const isListGone = response.status === 404 && sourceElement.matches("#poll, #refresh");
    if (response.headers.has("Recurring-Now") && (response.status === 401 || isListGone))
      eraseCopies();
  });
  connection.addEventListener("lost", fillRows);
  // A phone is put away just before its signal goes.
  document.addEventListener("visibilitychange", () => isStale && keepNow(AT_A_TURN_MS));
}

if (account) start();
else if (location.pathname === "/login" || "signedOut" in document.body.dataset) eraseCopies();
