// Queues the wall's ticks, and draws them over its tiles until the server has drawn them.
import { all, element } from "./dom.js";
import { drawEntry, enteredIn, missingIn, signerIn, wordsFor } from "./entries.js";
import { on } from "./htmx.js";
import { _ } from "./i18n.js";
import { ownEntries, queue, readActionsWith, remove, tryAgain } from "./queue.js";
import { drawnAt, serverNow } from "./time.js";
import { days, shownDay, startOf } from "./wall-days.js";
import { celebrate, pop } from "./wall-joy.js";

const picksOf = (tile) => tile.dataset.picks.split(" ");

readActionsWith(({ request: { method, body, submitter } }) => {
  const path = submitter?.getAttribute("formaction");
  // An item's box is sent by a script, with no button of its tile's.
  const isItems = (form) => form.getAttribute("action") === path;
  const tile = (all(".entries", shownDay()).find(isItems) ?? submitter)?.closest(".tile");
  if (method !== "POST" || !tile) return undefined;
  const fields = [...body].filter(([name]) => !["form_key", "back"].includes(name));
  const entry = { path, fields, picks: picksOf(tile) };
  const title = tile.querySelector(".title").textContent;
  const { entered } = enteredIn(body) ?? {};
  if (entered) {
    const item = tile.querySelector(`.entry[data-item="${entered.id}"]`);
    return { ...entry, entered, words: `${title}: ${wordsFor(item, entered)}` };
  }
  if (path.includes("/items/")) {
    const step = { id: body.get("tick") ?? body.get("untick"), isChecked: body.has("tick") };
    const text = tile.querySelector(`.step[value="${step.id}"] span`).textContent;
    fields.push([`text.${step.id}`, text]);
    return { ...entry, step, words: `${title}: ${text}` };
  }
  return { ...entry, state: path.includes("/untick/") ? "open" : "done", words: title };
});

const isShowing = (entry) => !entry.reason && (!entry.sentAt || entry.sentAt > drawnAt.page);

// Who is filling in each checklist under Anyone. After a while it may be someone else.
const signers = new Map();
const SIGNER_LASTS_MS = 30 * 60_000;

function drawSigner(tile) {
  const key = picksOf(tile).at(-1);
  const signer = signers.get(key);
  if (signer && tile.querySelector(".ask").offsetWidth) signer.seenAt = Date.now();
  if (signer && Date.now() - signer.seenAt > SIGNER_LASTS_MS) signers.delete(key);
  for (const choice of all(".signer input", tile))
    choice.checked = choice.value === signers.get(key)?.who;
  // The boxes are sent one by one, so the button has only to say who, through the queue's form.
  const finish = tile.querySelector(".finish");
  if (!finish) return;
  finish.setAttribute("form", "act");
  Object.assign(finish, { name: "who", value: signerIn(tile)?.value ?? "" });
}

function noteSigner(event) {
  if (!event.target.matches(".signer input")) return;
  // It is no typing, which would keep its column from being redrawn.
  event.stopPropagation();
  const tile = event.target.closest(".tile");
  signers.set(picksOf(tile).at(-1), { who: event.target.value, seenAt: Date.now() });
  drawSigner(tile);
}

addEventListener("input", noteSigner, { capture: true });

function drawTile(tile, entries, dayStart) {
  drawSigner(tile);
  const own = entries.filter(({ picks }) => picks.some((pick) => picksOf(tile).includes(pick)));
  const last = own.findLast(({ state }) => state);
  tile.dataset.state = last?.state ?? tile.dataset.drawn;
  // It was to be carried over to this day, but has been done on an earlier one.
  const wasDone = last?.state === "done" && last.at < dayStart;
  const hasGivenWay = tile.dataset.state === "open" && Number(tile.dataset.givesWay) <= serverNow();
  tile.hidden = wasDone || hasGivenWay;

  const steps = all(".step", tile);
  for (const step of steps) {
    step.dataset.drawn ??= step.ariaChecked;
    const entry = own.findLast((each) => each.step?.id === step.value);
    const isChecked = entry?.step.isChecked ?? step.dataset.drawn === "true";
    step.ariaChecked = String(isChecked);
    step.name = isChecked ? "untick" : "tick";
  }
  const items = all(".entry", tile);
  for (const item of items) {
    const entered = own.map((each) => each.entered).filter((each) => each?.id === item.dataset.item);
    drawEntry(item, entered);
  }
  const total = steps.length + items.length;
  const missing = missingIn(tile).length;
  if (total) tile.querySelector(".steps-done").textContent = `${total - missing}/${total}`;
  if ("held" in tile.dataset) tile.dataset.held = missing > 0;
  if (total) tile.dataset.out = items.some((item) => item.dataset.state === "out");
}

// Moves the server's counts by what has been drawn over it. Returns whether the column is finished.
function drawProgress(column) {
  let done = Number(column.dataset.done);
  let total = Number(column.dataset.total);
  for (const tile of all(".tile", column)) {
    const change = (tile.dataset.state === "done") - (tile.dataset.drawn === "done");
    const canWait = tile.matches(".can-wait");
    if (tile.hidden) {
      if (!canWait) total -= 1;
      continue;
    }
    done += change;
    if (canWait) total += change;
  }
  const isFinished = total > 0 && done === total;
  const count = total ? _("{done} of {total}", { done, total }) : "";
  column.querySelector(".count").textContent = isFinished ? _("All done!") : count;
  column.querySelector(".progress").style.strokeDashoffset = done ? 100 - (100 * done) / total : 101;
  column.toggleAttribute("data-finished", isFinished);
  return isFinished;
}

// Whether each column was finished when it was last drawn, by its day and its member.
const wasFinished = new Map();

function draw() {
  const day = shownDay();
  const entries = ownEntries().filter(isShowing);
  for (const tile of all(".tile", day)) drawTile(tile, entries, startOf(day));
  for (const column of all(".column", day)) {
    const name = `${startOf(day)} ${column.id.split("-")[1]}`;
    const isFinished = drawProgress(column);
    if (isFinished && wasFinished.get(name) === false) celebrate(column);
    wasFinished.set(name, isFinished);
  }
  drawRefusals();
}

function drawRefusals() {
  const refusals = document.getElementById("refusals");
  const refused = ownEntries().filter(({ reason }) => reason);
  const keys = refused.map(({ key }) => key).join(" ");
  // A button that was replaced under a finger would lose its tap.
  if (refusals.dataset.keys === keys) return;
  refusals.dataset.keys = keys;
  refusals.replaceChildren(...refused.map(refusal));
}

function refusal(entry) {
  const bar = element("div", { className: "bar", role: "alert" });
  const words = _("“{title}” was not saved. {why}", { title: entry.words, why: entry.reason });
  const button = (textContent, act) => element("button", { textContent, onclick: () => act(entry) });
  bar.append(element("p", { textContent: words }));
  if (entry.canRetry) bar.append(button(_("Try again"), tryAgain));
  bar.append(button(_("Dismiss"), remove));
  return bar;
}

queue.addEventListener("added", ({ detail: { picks, state } }) => {
  if (!state) return;
  const tile = all(".tile", shownDay()).find((each) => picksOf(each).includes(picks[0]));
  const ask = tile.querySelector(".ask");
  if (ask.checkVisibility?.()) ask.hidePopover();
  // The button that had the focus has just made way for this one.
  tile.querySelector(`.hit.if-${state}`).focus({ preventScroll: true });
  if (state === "done") pop(tile);
});

queue.addEventListener("change", draw);
days.addEventListener("turned", draw);
on("after:swap", draw);
on("finally:request", draw);
draw();
