// The queue of ticks, skips, snoozes and new lines. Each is stored as it is done, and sent in order.
// Its first try is the request of its own form, and later ones go through a hidden form.
import "./outbox.js";
import { actionIn } from "./actions.js";
import { on, refresh, succeeded } from "./htmx.js";
import { drawnAt, serverNow } from "./time.js";

const RETRY_MS = 4000;

export const account = document.body.dataset.account;
// It sends "change", "added", "stalled" and "refused". The last three have the entry as `detail`.
export const queue = new EventTarget();

const form = document.getElementById("queue");
let entries = [];
let isLoaded = false;
// Once a write has failed, the store is behind this page, and what waits lasts only as long as that.
let hasStoreFailed = false;
// Writes to the store that have been begun, and that have ended.
const writes = { begun: 0, ended: 0 };
// The requests that carry an entry, from when they are made until they have ended.
const going = new Set();
let retry = null;
// Returns the entry for a form that is being sent, if it can wait. The wall has forms of its own.
let readAction = actionIn;

export function readActionsWith(read) {
  readAction = read;
}

const tell = (name, detail) => queue.dispatchEvent(new CustomEvent(name, { detail }));

export const ownEntries = () => entries.filter((each) => each.account === account);
export const waiting = () => ownEntries().filter(outbox.isWaiting);
// Another account's are only ever counted.
export const countUnsaved = () => entries.filter((each) => !each.sentAt).length;

// Reads the store, which another tab or the service worker may have changed.
async function load() {
  const { begun, ended } = writes;
  if (begun !== ended) return;
  const stored = hasStoreFailed ? entries : await outbox.all().catch(() => entries);
  if (writes.begun !== begun) return;
  const wasWaiting = waiting().length;
  entries = stored;
  isLoaded = true;
  tell("change");
  const isBehind = ownEntries().some((each) => each.sentAt > drawnAt.page);
  if (isBehind && wasWaiting && !waiting().length) refresh();
}

const loadAndSend = () => load().then(sendNext);

// Marks the form while actions are on their way, unless they are waiting for a connection.
const markSending = () => form.toggleAttribute("data-sending", waiting().length > 0 && !retry);

function write(change) {
  writes.begun += 1;
  tell("change");
  change
    .catch(() => {
      hasStoreFailed = true;
    })
    .then(() => {
      writes.ended += 1;
      return loadAndSend();
    });
}

function add(action) {
  const key = [...crypto.getRandomValues(new Uint32Array(4))]
    .map((each) => each.toString(36).padStart(7, "0"))
    .join("");
  const number = Math.max(Date.now(), (entries.at(-1)?.number ?? 0) + 1);
  const entry = { ...action, key, number, account, at: serverNow() };
  entries.push(entry);
  write(outbox.add(entry));
  tell("added", entry);
  return entry;
}

function update({ key }, values) {
  const entry = entries.find((each) => each.key === key);
  if (!entry) return;
  Object.assign(entry, values);
  write(outbox.update(key, values));
}

export function remove({ key }) {
  entries = entries.filter((each) => each.key !== key);
  write(outbox.remove(key));
}

export const tryAgain = (entry) => update(entry, { reason: null });

export async function erase() {
  entries = [];
  await outbox.clear();
}

function sendNext() {
  if (isLoaded && !going.size && !retry && waiting().length) form.requestSubmit();
}

function sendNow() {
  clearTimeout(retry);
  retry = null;
  sendNext();
}

function waitAndRetry() {
  clearTimeout(retry);
  retry = setTimeout(sendNow, RETRY_MS);
}

// Has the browser send the queue even if this page is closed. Safari and Firefox cannot.
function askForBackgroundSync() {
  if (!waiting().length) return;
  navigator.serviceWorker?.ready.then(({ sync }) => sync?.register("queue")).catch(() => {});
}

let hasAskedToKeep = false;

// Asks the browser not to clear the queue to make room. Firefox asks the person, so this waits until
// something could not be sent.
function askToKeepTheStore() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

function start() {
  on("config:request", (ctx) => {
    const action = ctx.sourceElement !== form && readAction(ctx);
    if (action) ctx.entry = add(action);
    if (action || ctx.sourceElement === form) going.add(ctx);
  });

  on("before:request", (ctx, event) => {
    if (!going.has(ctx)) return;
    const [first] = waiting();
    ctx.entry ??= first;
    // Otherwise its turn comes after those that are still waiting.
    if (!isLoaded || !first || first.key !== ctx.entry.key) return event.preventDefault();
    const back = document.querySelector("#act [name=back]").value;
    ctx.isSent = true;
    ctx.request.action = first.path;
    ctx.request.body = new URLSearchParams([...first.fields, ["back", back]]);
    Object.assign(ctx.request.headers, outbox.headersOf(first));
  });

  on("after:request", (ctx, event) => {
    if (!ctx.isSent) return;
    const { entry, response } = ctx;
    ctx.outcome = outbox.outcomeOf(entry, response.raw, ctx.text);
    if (ctx.outcome?.sentAt) return update(entry, ctx.outcome);
    // A question about a line belongs under its box, with the line back in it.
    const hasQuestion = ctx.outcome && response.headers.has("Recurring-Reason");
    if (hasQuestion && ctx.sourceElement.id === "quick-add") {
      ctx.entry = null;
      return remove(entry);
    }
    event.preventDefault();
    if (!ctx.outcome) return;
    update(entry, ctx.outcome);
    tell("refused", { ...entry, ...ctx.outcome });
    refresh();
  });

  on("finally:request", (ctx) => {
    const wasOurs = going.delete(ctx);
    if (ctx.isSent && !ctx.outcome) {
      waitAndRetry();
      askForBackgroundSync();
      askToKeepTheStore();
    }
    markSending();
    if (wasOurs && !ctx.outcome && retry) tell("stalled", ctx.entry);
    // htmx is still ending this request, and would drop one that began now.
    if (wasOurs ? ctx.outcome : succeeded(ctx)) setTimeout(sendNow);
    else if (wasOurs) setTimeout(sendNext);
  });

  queue.addEventListener("change", markSending);
  // Whichever tab changed it is sending it. This one takes over after its own next answer.
  outbox.onChange(load);
  addEventListener("beforeunload", (event) => {
    if (hasStoreFailed && waiting().length) event.preventDefault();
  });
  addEventListener("online", sendNow);
  addEventListener("pagehide", askForBackgroundSync);
  document.addEventListener("visibilitychange", () =>
    document.hidden ? askForBackgroundSync() : loadAndSend(),
  );
  loadAndSend();
}

if (form) start();
