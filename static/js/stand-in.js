// Does htmx's work until htmx has arrived, or for good if it cannot be had.
// It reads the same attributes and sends the same events, so no other script need know.
import { element } from "./dom.js";

const TIMEOUT = 60_000;

// Sends one of htmx's events, and returns false if a listener cancelled it.
const tell = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`htmx:${name}`, { detail, cancelable: true }));

// Each answer is the difference from the page as it was asked, so they must come one at a time.
let queue = Promise.resolve();
let queued = 0;
let poll;

function enqueue(ctx) {
  poll?.abort();
  queued += 1;
  queue = queue
    .then(() => send(ctx))
    .catch(reportError)
    .then(() => {
      queued -= 1;
    });
}

// Returns what htmx calls a request's context: its element, its target and the request itself.
function contextFor(source, action, body, submitter) {
  const own = JSON.parse(source.getAttribute("hx-headers") ?? "{}");
  const headers = {
    "HX-Request": "true",
    "HX-Source": `${source.localName}#${source.getAttribute("id") ?? ""}`,
    ...own,
  };
  const selector = source.getAttribute("hx-target") ?? "#sheet-body";
  const controller = new AbortController();
  const abort = () => controller.abort();
  return {
    sourceElement: source,
    target: selector === "this" ? source : document.querySelector(selector),
    request: { action, method: body ? "POST" : "GET", headers, body, submitter, abort },
    controller,
    fetch: (...given) => fetch(...given),
  };
}

const fieldsOf = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

async function send(ctx) {
  const { sourceElement: source, request, controller } = ctx;
  const timer = setTimeout(() => controller.abort(new DOMException("", "TimeoutError")), TIMEOUT);
  source.classList.add("htmx-request");
  try {
    if (!tell("before:request", { ctx })) return;
    const raw = await ctx.fetch(request.action, { ...request, signal: controller.signal });
    ctx.text = await raw.text();
    ctx.response = { raw, status: raw.status, headers: raw.headers };
    if (!tell("after:request", { ctx })) return;
    if (raw.headers.has("HX-Redirect")) location.assign(raw.headers.get("HX-Redirect"));
    else if (raw.status !== 204) swap(ctx);
  } catch (error) {
    if (ctx.response) throw error;
    if (error.name !== "AbortError") tell("error", { ctx });
  } finally {
    clearTimeout(timer);
    source.classList.remove("htmx-request");
    tell("finally:request", { ctx });
  }
}

// Puts an answer into the page: its out-of-band parts in their places, and the rest in the target.
function swap(ctx) {
  const { content } = element("template", { innerHTML: ctx.text });
  // Not a chart's, which is inside its drawing.
  const title = [...content.children].find((each) => each.matches("title"));
  title?.remove();
  const tasks = [...content.querySelectorAll("[hx-swap-oob]")].map((each) => takeOutOfBand(each));
  const isPreview = ctx.target === ctx.sourceElement;
  if (isPreview || content.firstElementChild)
    tasks.unshift({ fresh: content, style: "innerHTML", target: ctx.target });
  tell("before:swap", { ctx, tasks });
  for (const task of tasks) if (task.target) place(task);
  if (!ctx.sourceElement.isConnected && ctx.target) ctx.sourceElement = ctx.target;
  tell("after:swap", { ctx });
  if (title) document.title = title.textContent;
  if (window.htmx) htmx.process(document.body);
  else listen();
}

// Takes an out-of-band element out of the answer, and returns where and how it is to be placed.
export function takeOutOfBand(fresh, page = document) {
  const [style, selector = `#${fresh.id}`] = fresh.getAttribute("hx-swap-oob").split(":");
  fresh.removeAttribute("hx-swap-oob");
  fresh.remove();
  return { fresh, style, target: page.querySelector(selector) };
}

export function place({ fresh, style, target }) {
  const wantsFocus = fresh.querySelector("[autofocus]");
  if (style === "delete") target.remove();
  else if (style === "outerMorph") replace(target, fresh);
  else if (style === "innerHTML") target.replaceChildren(...fresh.childNodes);
  // The row that it goes beside may just have been replaced.
  else target.ownerDocument.getElementById(target.id).insertAdjacentHTML(style, fresh.innerHTML);
  wantsFocus?.focus();
}

// Replaces a part, keeping the next entry if that is half typed in one of its boxes.
function replace(part, fresh) {
  const box = part.querySelector("[data-clear] input[id]:focus");
  const twin = box?.value && fresh.querySelector(`#${box.id}`);
  if (twin) twin.value = box.value;
  part.replaceWith(fresh);
}

const isKnownToHtmx = (element) => element.hasAttribute("data-htmx-powered");

// Returns whether a form is to be sent from here, since htmx does not know it yet or must wait.
// To load a page instead would take the focus, and the letters typed next would be shortcuts.
const isOurs = (form) => queued > 0 || !isKnownToHtmx(form);

function takeOver(event, ctx) {
  event.preventDefault();
  event.stopPropagation();
  tell("config:request", { ctx });
  enqueue(ctx);
}

document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[hx-post], [hx-boost]") || !isOurs(form)) return;
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    takeOver(event, contextFor(form, action, fieldsOf(form, submitter), submitter));
  },
  { capture: true },
);

// Not captured, since a click that selects a row, or ends a drag, is stopped before it comes here.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[hx-boost]");
  const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link && !event.defaultPrevented && !isForNewTab)
    takeOver(event, contextFor(link, link.getAttribute("href")));
});

const previews = new WeakMap();

// Sends the request of a preview, a refresh or a poll.
function ask(source) {
  if (!source.isConnected) return;
  const post = source.getAttribute("hx-post");
  if (post) {
    const ctx = contextFor(source, post, fieldsOf(source.closest("form")));
    previews.get(source)?.abort();
    previews.set(source, ctx.controller);
    return send(ctx);
  }
  const isPoll = source.id === "poll";
  if (isPoll && queued) return;
  const ctx = contextFor(source, source.getAttribute("hx-get"));
  enqueue(ctx);
  if (isPoll) poll = ctx.controller;
}

const heard = new WeakSet();

// Starts hearing the triggers of each element that is new to the page.
function listen() {
  for (const source of document.querySelectorAll("[hx-trigger]")) {
    if (heard.has(source)) continue;
    heard.add(source);
    source.addEventListener("htmx:abort", () => previews.get(source)?.abort());
    for (const trigger of source.getAttribute("hx-trigger").split(", ")) listenFor(trigger, source);
  }
}

// Such as "every 5s" or "input from:#editor delay:150ms".
const TRIGGER =
  /^(?<name>\w+)(?: (?<every>\d+)s)?(?: from:(?<from>\S+))?(?: delay:(?<delay>\d+)ms)?/;

function listenFor(trigger, source) {
  const { name, every, from, delay } = trigger.match(TRIGGER).groups;
  let timer;
  const soon = () => {
    clearTimeout(timer);
    // The answer to an earlier preview from here must not land after the one that htmx asks for.
    if (isKnownToHtmx(source)) previews.get(source)?.abort();
    else timer = setTimeout(ask, delay, source);
  };
  if (every) return setInterval(soon, every * 1000);
  const origin = from === "window" ? window : document.querySelector(from);
  origin.addEventListener(name, soon);
}

listen();
