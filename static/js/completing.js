// Offers lists, people, tags and a list's usual items under quick add's box, as it is typed in.
// None is chosen until an arrow key is pressed, so Enter adds what was typed and nothing else.
import { element } from "./dom.js";
import { on } from "./htmx.js";
import { _, ngettext } from "./i18n.js";
import { offersAt } from "./offers.js";

const NOTHING = { offers: [] };
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

let box;
let listbox;
let status;
// All that can be offered. It is fetched ahead, so that no keystroke waits for the server.
let known = { lists: [], tags: [], items: [] };
let isStale = true;
// Whether the person has typed, or asked, since they last dismissed the offers.
let isWanted = false;
let showing = NOTHING;
let chosen = -1;

async function fetchIfStale() {
  if (!isStale) return;
  isStale = false;
  try {
    const response = await fetch(box.form.dataset.completions);
    known = await response.json();
  } catch {
    // The box works without offers, and the page's poll reports a lost connection.
    return;
  }
  // Offers that have been looked through must not change under the arrow keys.
  if (isWanted && chosen < 0) offer();
}

function offer() {
  isWanted = true;
  fetchIfStale();
  const { value, selectionStart, selectionEnd } = box;
  if (selectionStart !== selectionEnd) return show(NOTHING);
  const listId = Number(box.form.elements.list_id?.value);
  const found = offersAt(value, selectionStart, known, listId);
  const typed = value.slice(found.start, found.end).toLowerCase();
  // What has been typed in full needs no offer, which would only hide the preview.
  const isComplete = found.offers.every(({ text }) => text.toLowerCase() === typed);
  show(isComplete ? NOTHING : found);
}

function dismiss() {
  isWanted = false;
  show(NOTHING);
}

function show(found) {
  showing = found;
  const { length } = found.offers;
  listbox.replaceChildren(...found.offers.map(optionFor));
  listbox.hidden = !length;
  listbox.classList.toggle("takes-tab", Boolean(box.value));
  const announcement = ngettext(
    "{count} suggestion. Use the arrow keys to choose.",
    "{count} suggestions. Use the arrow keys to choose.",
    length,
  );
  const said = length ? announcement : "";
  if (status.textContent !== said) status.textContent = said;
  choose(-1);
}

function optionFor({ name, text, detail, colour }, index) {
  const option = element("li", { id: `offer-${index}`, role: "option" });
  if (colour) option.append(element("i", { className: `dot ${colour}` }));
  const mark = colour || detail !== undefined ? "" : text[0];
  option.append(element("span", { textContent: mark + name }));
  if (detail) option.append(" ", element("small", { textContent: detail }));
  option.append(element("kbd", { textContent: _("Tab"), ariaHidden: "true" }));
  option.addEventListener("click", () => accept(index));
  return option;
}

function choose(index) {
  chosen = index;
  const options = [...listbox.children];
  options.forEach((option, each) => option.setAttribute("aria-selected", each === index));
  if (index < 0) return box.removeAttribute("aria-activedescendant");
  box.setAttribute("aria-activedescendant", options[index].id);
  options[index].scrollIntoView({ block: "nearest" });
}

// Moves to the next offer, or with -1 to the one before. Past either end, none is chosen.
function step(by) {
  const places = showing.offers.length + 1;
  choose(((chosen + 1 + by + places) % places) - 1);
}

function accept(index) {
  const { offers, start, end } = showing;
  const hasSpace = box.value[end] === " ";
  box.focus();
  box.setSelectionRange(start, hasSpace ? end + 1 : end);
  // Unlike setting the value, this counts as typing: it can be undone, and is kept in the draft.
  document.execCommand("insertText", false, `${offers[index].text} `);
  dismiss();
}

// Returns what a key does to the offers, or nothing if it keeps its usual meaning.
function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (shiftKey || ctrlKey || metaKey || altKey) return undefined;
  if (!showing.offers.length)
    return key === "ArrowDown" && !box.value.includes("\n") ? offer : undefined;
  if (key === "ArrowDown") return () => step(1);
  if (key === "ArrowUp") return () => step(-1);
  if (key === "Escape") return dismiss;
  if (["Enter", "Tab"].includes(key) && chosen >= 0) return () => accept(chosen);
  // From an empty box, Tab has to lead on to the page.
  if (key === "Tab" && box.value) return () => accept(0);
}

function onKey(event) {
  if (event.isComposing || MODIFIERS.includes(event.key)) return;
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  } else if (/^(Arrow|Page|Home|End|Escape)/.test(event.key)) dismiss();
}

function onInput({ inputType, isTrusted }) {
  const isTyping = isTrusted && !/Paste|Drop|history/.test(inputType);
  if (isTyping) offer();
  else dismiss();
}

function offerIfEmpty() {
  if (box.value) dismiss();
  else offer();
}

export function completeIn(textarea) {
  box = textarea;
  listbox = element("ul", { id: "offers", className: "offers", role: "listbox", hidden: true });
  listbox.ariaLabel = _("Suggestions");
  status = element("span", { className: "unseen", ariaLive: "polite" });
  box.parentElement.after(listbox, status);
  // ARIA gives a textarea no combobox role, but gives it all that a combobox points with.
  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-haspopup", "listbox");
  box.setAttribute("aria-controls", listbox.id);

  box.addEventListener("keydown", onKey);
  box.addEventListener("input", onInput);
  box.addEventListener("click", offerIfEmpty);
  box.addEventListener("blur", dismiss);
  box.addEventListener("focus", () => {
    isStale = true;
    fetchIfStale();
    offerIfEmpty();
  });
  // The box keeps the focus, and a phone its keyboard, while an offer is pressed.
  listbox.addEventListener("mousedown", (event) => event.preventDefault());
  on("config:request", ({ sourceElement }) => {
    if (sourceElement === box.form) dismiss();
  });
  // What was added is no longer to be offered, and its tags are.
  on("finally:request", ({ sourceElement }) => {
    if (sourceElement === box.form) isStale = true;
  });
  if (document.activeElement === box) offer();
}
