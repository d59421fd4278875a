// The items of a checklist that ask for a value, on the pages and on the wall.
// A box is sent by itself once it is left. It is no part of the typing in any form around it.
import { send } from "./act.js";
import { isTouchScreen } from "./dom.js";
import { readNumber } from "./numbers.js";

const KINDS = ["value", "note"];

const entryAround = (target) => target.closest?.(".entry[data-path]");
const boxIn = (entry, kind) => entry.querySelector(`[name="${kind}.${entry.dataset.item}"]`);
const isBox = (target) => Boolean(entryAround(target)) && target.matches("input, textarea");
const keyOf = (box) => `${entryAround(box).dataset.path} ${box.name}`;

// Returns the field that says who is filling in a checklist, which only the wall's forms have.
export const signerIn = (form) => form?.querySelector("[name=who]:is([type=hidden], :checked)");

function sendSigned(path, fields, control) {
  const signer = signerIn(control.closest("form.entries"));
  send(path, signer ? [...fields, ["who", signer.value]] : fields);
}

// What is typed and not yet sent, and why it cannot be. Both outlast a redrawing.
const typing = new Map();
const problems = new Map();

function stateFor({ dataset: { number, unit, low, high } }, value) {
  if (!value) return "open";
  if (number === undefined) return "done";
  const read = readNumber(value, unit).number;
  return read < Number(low) || read > Number(high) ? "out" : "done";
}

// Returns the part of a queue's entry that says what a form enters, or nothing if it has no box.
export function enteredIn(body) {
  const fields = [...body].filter(([name]) => /^(value|note|text)\.\d+$/.test(name));
  const [name, text] = fields.find(([each]) => !each.startsWith("text")) ?? [];
  if (!name) return undefined;
  const [kind, id] = name.split(".");
  return { fields, entered: { id, [kind]: text } };
}

// Returns how to tell of it, with all that was typed, since that may come back as a refusal.
export function wordsFor(entry, { value, note }) {
  const typed = value ? `${value} ${entry.dataset.unit}`.trim() : (note ?? "");
  return `${entry.ariaLabel}: ${typed}`;
}

// Draws an item as the server drew it, and then with what waits in the queue for it.
export function drawEntry(entry, waiting) {
  const entered = {};
  for (const each of waiting) Object.assign(entered, each, each.value === "" ? { note: "" } : {});
  const isNew = "value" in entered;
  entry.dataset.state = isNew ? stateFor(entry, entered.value) : entry.dataset.drawn;
  entry.toggleAttribute("data-waiting", isNew);
  for (const kind of KINDS) {
    const box = boxIn(entry, kind);
    if (!box) continue;
    // A page that was drawn with a refusal already has the typing in it.
    if (box.matches("[aria-describedby$=-error]") && !typing.has(keyOf(box)) && !waiting.length)
      typing.set(keyOf(box), box.value);
    box.defaultValue = entered[kind] ?? box.dataset.drawn;
    const text = typing.get(keyOf(box)) ?? box.defaultValue;
    if (box.value !== text) box.value = text;
  }
  // This keypad has no minus on an iPhone, so it comes only with the button for one.
  if ("number" in entry.dataset) boxIn(entry, "value").inputMode = "decimal";
  showProblem(entry);
}

function showProblem(entry) {
  const box = boxIn(entry, "value");
  const line = entry.querySelector(".entry-problem");
  const problem = problems.get(keyOf(box)) ?? "";
  if (line.textContent === problem) return;
  line.textContent = problem;
  box.ariaInvalid = problem ? "true" : null;
  box.setAttribute("aria-describedby", line.id);
}

// Sends a box if it has been changed. Returns whether it is free of problems.
function commit(box) {
  const entry = entryAround(box);
  const key = keyOf(box);
  const text = box.value.trim();
  const { item, path, number, unit } = entry.dataset;
  const isChanged = text !== box.defaultValue;
  const mustBeANumber = box === boxIn(entry, "value") && number !== undefined && text && isChanged;
  problems.set(key, mustBeANumber ? readNumber(text, unit).problem : "");
  showProblem(entry);
  if (problems.get(key)) return false;
  typing.delete(key);
  if (!isChanged) return true;
  box.defaultValue = text;
  sendSigned(path, [[box.name, text], [`text.${item}`, boxIn(entry, "text").value]], box);
  return true;
}

function moveOn(box) {
  const entry = entryAround(box);
  const note = boxIn(entry, "note");
  if (entry.dataset.state === "out" && note && note !== box && !note.value) return note.focus();
  const entries = [...entry.parentElement.querySelectorAll(".entry")];
  const later = entries.slice(entries.indexOf(entry) + 1);
  const next = later.find((each) => each.dataset.state === "open");
  if (next) boxIn(next, "value").focus();
  // On a phone this puts the keyboard away. With a real one, the next keys must not be shortcuts.
  else if (isTouchScreen()) box.blur();
}

function changeSign(entry) {
  const box = boxIn(entry, "value");
  const text = box.value.trim();
  box.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
  typing.set(keyOf(box), box.value);
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

// These listen before any other script does.
const first = (type, listener) => addEventListener(type, listener, { capture: true });

for (const type of ["input", "change"]) {
  first(type, (event) => {
    if (!isBox(event.target)) return;
    event.stopPropagation();
    if (type === "input") typing.set(keyOf(event.target), event.target.value);
  });
}

first("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !isBox(event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  if (commit(event.target)) moveOn(event.target);
});

first("focusout", ({ target }) => {
  if (!isBox(target)) return;
  // Half a number must not be sent because the box was redrawn, or the window lost the focus.
  queueMicrotask(() => target.isConnected && document.activeElement !== target && commit(target));
});

first("mousedown", (event) => {
  if (event.target.closest?.(".entry .sign")) event.preventDefault();
});

first("click", ({ target }) => {
  if (target.closest(".entry .sign")) return changeSign(entryAround(target));
  // In Safari a button takes no focus, so the box has not been left.
  const focused = document.activeElement;
  if (isBox(focused) && entryAround(focused) !== entryAround(target)) commit(focused);
});

document.addEventListener("click", (event) => {
  const step = event.target.closest("form.entries .step");
  if (!step) return;
  event.preventDefault();
  sendSigned(step.form.getAttribute("action"), [[step.name, step.value]], step);
});

// Returns the names of the items under an element that are not done, as they are drawn.
export function missingIn(part) {
  const missing = part.querySelectorAll(".step[aria-checked=false], .entry[data-state=open]");
  return [...missing].map((each) => each.ariaLabel ?? each.querySelector("span").textContent);
}
