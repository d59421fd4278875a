// Notices when the site cannot be reached, and says so, with how old the page is and what waits.
import { on, refresh } from "./htmx.js";
import { _, ngettext } from "./i18n.js";
import { queue, waiting } from "./queue.js";
import { drawnAt, isACopy, serverNow } from "./time.js";

const HANGING_MS = 2000;
const GIVE_UP_MS = 15_000;
const RETRY_MS = 5000;

const bar = document.getElementById("connection");

// It sends "lost" and "reached", each time that either is learnt. It sends "hopeless", with the
// request as `detail`, when one hangs that was made offline.
export const connection = new EventTarget();
export let isOffline = isACopy;

let retry;

function setOffline(isNowOffline) {
  isOffline = isNowOffline;
  clearTimeout(retry);
  // Nothing else would tell such a page that the site is back.
  if (isOffline && !document.getElementById("poll")) retry = setTimeout(refresh, RETRY_MS);
  show();
  connection.dispatchEvent(new Event(isOffline ? "lost" : "reached"));
}

function inWords(time) {
  const { clock, locale, homeZone: timeZone } = document.body.dataset;
  const options = { timeZone, hour: "numeric", minute: "2-digit" };
  options.hourCycle = clock === "12" ? "h12" : "h23";
  // The locale has the reader's order of day and month, but not their way of writing "PM".
  const format = (more) =>
    new Intl.DateTimeFormat(more.month ? locale : document.documentElement.lang, more);
  const days = format({ timeZone });
  if (days.format(time) !== days.format(serverNow())) options.weekday = "short";
  if (serverNow() - time > 6 * 86_400_000) Object.assign(options, { day: "numeric", month: "short" });
  return format(options).format(time);
}

// Whether an action has had to wait. One that is answered at once is not worth a word.
let hasStalled = false;

function show() {
  const { length } = waiting();
  hasStalled = length > 0 && (hasStalled || isOffline);
  const sentences = [];
  if (isOffline) sentences.push(_("Offline, as of {time}.", { time: inWords(drawnAt.page) }));
  if (hasStalled)
    sentences.push(ngettext("{count} change waiting.", "{count} changes waiting.", length));
  const text = sentences.join(" ");
  if (bar.textContent !== text) bar.textContent = text;
}

// The request that is only trying the site again. Whatever a person asks for goes ahead of it.
let trying = null;

const isTrying = (ctx) => ctx.sourceElement.matches("#poll, #refresh, #queue");

// A site that is known to be slow gets longer, or it would be called offline before every answer.
let lastAnswerMs = isACopy ? 0 : (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
const patience = () => Math.min(Math.max(HANGING_MS, 1.5 * lastAnswerMs), GIVE_UP_MS / 2);

function watch(ctx) {
  const { sourceElement: source, request } = ctx;
  const canBeRepeated = ctx.entry || request.method === "GET" || source.matches(".preview");
  // Any other form may simply be slow, and cannot be taken back.
  if (!canBeRepeated) return;
  const wasOffline = isOffline;
  if (isTrying(ctx) || ctx.entry || source.matches("a.body")) trying = ctx;
  // The request goes on, since the site may only be slow.
  const hang = () => {
    setOffline(true);
    if (wasOffline) connection.dispatchEvent(new CustomEvent("hopeless", { detail: ctx }));
  };
  const giveUp = () => {
    ctx.hasTimedOut = true;
    request.abort();
  };
  ctx.timers = [setTimeout(hang, patience()), setTimeout(giveUp, GIVE_UP_MS)];
}

if (bar) {
  on("config:request", (ctx) => {
    if (!isOffline || ctx.sourceElement.matches("[hx-trigger], #queue")) return;
    // An action must wait its turn in any case. A to-do must not open once the person has moved on.
    if (!ctx.entry || trying?.sourceElement.matches("a.body")) trying?.request.abort();
  });
  on("before:request", watch);
  on("error", (ctx) => ctx.response || setOffline(true));
  on("after:request", ({ sentAt, sourceElement }) => {
    lastAnswerMs = Date.now() - sentAt;
    // These do not bring the page up to date, and with the bar gone it would seem to be.
    if (isOffline && sourceElement.matches("a.body, .preview")) refresh();
    setOffline(false);
  });
  on("finally:request", (ctx) => {
    ctx.timers?.forEach(clearTimeout);
    if (trying === ctx) trying = null;
  });
  queue.addEventListener("change", show);
  queue.addEventListener("stalled", () => {
    hasStalled = true;
    show();
  });
  addEventListener("offline", refresh);
  addEventListener("online", refresh);
  show();
  if (isACopy) refresh();
}
