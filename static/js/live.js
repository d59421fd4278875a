// Keeps the parts of a page marked data-live current.
import { ask, parse } from "./server.js";

// Counts the user's changes, so that an answer from before one is not shown after it.
let changes = 0;
for (const name of ["htmx:before:request", "htmx:finally:request"]) {
  document.addEventListener(name, () => changes++);
}

const shown = new Map();
document.addEventListener("htmx:finally:request", () => shown.clear());

export async function refresh({ background = true } = {}) {
  const before = changes;
  const html = await ask(document.getElementById("page").dataset.url, { background });
  if (html === null || changes !== before) return;
  const page = parse(html).getElementById("page");
  renewTokens(page.dataset.csrf);
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const old = document.getElementById(fresh.id);
    // These differ in every answer.
    const content = fresh.outerHTML.replaceAll(/name="(csrf_token|once)" value="[^"]*"/g, "");
    // A newer repeat can take the place of the row that is being edited.
    if ([...(old?.querySelectorAll(".editor") ?? [])].some(({ id }) => !fresh.querySelector(`#${id}`))) continue;
    if (old && shown.get(fresh.id) !== content) show(old, fresh);
    shown.set(fresh.id, content);
  }
}

// After signing in again in another tab, the forms here must still be good.
function renewTokens(token) {
  document.getElementById("page").dataset.csrf = token;
  for (const input of document.getElementsByName("csrf_token")) input.value = token;
}

function show(old, fresh) {
  if (window.htmx) {
    htmx.swap({ text: fresh.outerHTML, target: old, swap: "outerMorph", sourceElement: old });
    return;
  }
  const focusable = (part) => [...part.querySelectorAll("a, button, summary")];
  const focused = focusable(old).indexOf(document.activeElement);
  for (const details of old.querySelectorAll("details[id]")) {
    fresh.querySelector(`#${details.id}`)?.toggleAttribute("open", details.open);
  }
  old.replaceWith(fresh);
  focusable(fresh)[focused]?.focus({ preventScroll: true });
}

// To-dos arrive on the server's minute, which need not be this device's.
const skew = Number(document.body.dataset.now) - Date.now();

let timer;

function wait() {
  clearTimeout(timer);
  const every = 1000 * Number(document.getElementById("live")?.dataset.live || 15);
  const toMinute = 60_000 - ((Date.now() + skew) % 60_000);
  timer = setTimeout(async () => {
    if (!document.hidden) await refresh();
    wait();
  }, Math.min(every, toMinute + 300));
}

if (document.getElementById("live")) {
  wait();
  // A change, such as "Run now", can bring a page that wants refreshing sooner.
  document.addEventListener("htmx:finally:request", wait);
}

if (document.getElementById("page").dataset.csrf) {
  // Coming back to the tab is a visit, which wakes an inactive account. A timer is not.
  const back = () => document.hidden || refresh({ background: false });
  document.addEventListener("visibilitychange", back);
  addEventListener("focus", back);
  addEventListener("online", () => refresh());
}
