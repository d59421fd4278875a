// Notices when the site cannot be reached, and says so, with how old the page is and what waits.
import { on, refresh } from "./htmx.js";
import { _, ngettext } from "./i18n.js";
import { queue, waiting } from "./queue.js";
import { drawnAt, isACopy, serverNow } from "./time.js";

const HANGING_MS = 2000;
const GIVE_UP_MS = 15_000;
const BAD_GATEWAY = 502;

const bar = document.getElementById("connection");

// It sends "lost" and "reached", each time that either is learnt.
export const connection = new EventTarget();
export let isOffline = isACopy;

function setOffline(isNowOffline) {
  isOffline = isNowOffline;
  show();
  connection.dispatchEvent(new Event(isOffline ? "lost" : "reached"));
}

function inWords(time) {
  const { clock, homeZone: timeZone } = document.body.dataset;
  const options = { timeZone, hour: "numeric", minute: "2-digit" };
  options.hourCycle = clock === "12" ? "h12" : "h23";
  const format = (more) => new Intl.DateTimeFormat(document.documentElement.lang, more);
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

function watch(ctx) {
  const { sourceElement: source, request } = ctx;
  const canBeRepeated = ctx.entry || request.method === "GET" || source.matches(".preview");
  // Any other form may simply be slow, and cannot be taken back.
  if (!canBeRepeated) return;
  if (isTrying(ctx) || ctx.entry) trying = ctx;
  const giveUp = () => {
    ctx.hasTimedOut = true;
    request.abort();
  };
  const isHopeless = isOffline && source.matches("a.body");
  ctx.timers = [
    setTimeout(setOffline, HANGING_MS, true),
    setTimeout(giveUp, isHopeless ? HANGING_MS : GIVE_UP_MS),
  ];
}

if (bar) {
  on("config:request", (ctx) => {
    const isAskedFor = !ctx.entry && !ctx.sourceElement.matches("[hx-trigger], #queue");
    if (isOffline && isAskedFor) trying?.request.abort();
  });
  on("before:request", watch);
  on("error", (ctx) => ctx.response || setOffline(true));
  on("after:request", ({ response }) => {
    // Ours have the time. Another's is from a proxy that cannot reach us, or from a hotspot.
    const isOurs = response.headers.has("Recurring-Now");
    if (isOurs || response.status < 400 || response.status >= BAD_GATEWAY) setOffline(!isOurs);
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
