// Editing an opened to-do in place, in the sheet or as a whole page.
import { send } from "./act.js";
import { differsFromDrawn, INPUTS } from "./dom.js";
import { listening, on, succeeded } from "./htmx.js";

const editor = () => document.getElementById("editor");

export function editTitle() {
  const { title } = editor().elements;
  title.focus();
  title.setSelectionRange(title.value.length, title.value.length);
}

const isChanged = (control) =>
  !control.matches("[name=apply_to], [popover] *") && differsFromDrawn(control);

const changedIn = (part) => [...part.querySelectorAll(`${INPUTS}, select`)].filter(isChanged);

// Returns whether the form holds anything to save, in its menus too.
export function hasTyping(form) {
  const inMenus = [...form.querySelectorAll("[popover] input:not([type=checkbox])")];
  return form.matches("[data-refused]") || changedIn(form).length || inMenus.some((each) => each.value);
}

// Marks the form, so that Save and the choice about future ones show only when they apply.
function markChanges(form) {
  const passedOn = ["new_item", ...form.dataset.passedOn.split(" ")];
  const changed = changedIn(form).map(({ name }) => name);
  const mayPassOn = changed.some((name) => passedOn.includes(name));
  form.toggleAttribute("data-changed", changed.length > 0);
  form.toggleAttribute("data-may-pass-on", mayPassOn);
  suggestWhichOnes(form, changed);
}

// Preselects "Only this one" or "Future ones too" by what has changed, until the person chooses.
function suggestWhichOnes(form, changed) {
  const choice = form.elements.apply_to;
  if (!choice || form.matches("[data-chosen], [data-refused]")) return;
  const lasting = form.dataset.lasting.split(" ");
  const isLasting = changed.some((name) => lasting.includes(name));
  // Passing a person on would end taking turns, which nobody should do unawares.
  choice.value = isLasting && !changed.includes("assignee_id") ? "future" : "this";
}

// Listens for an event inside the form, whenever that is drawn.
function within(type, listener) {
  const hear = (event) => {
    const form = event.target.closest?.("#editor");
    if (form) listener(event, form);
  };
  document.addEventListener(type, hear, { capture: true });
}

// A click on what is already selected is a choice too, and a restored draft sends only a change.
for (const type of ["click", "change"]) {
  within(type, ({ target }, form) => {
    if (target.name === "apply_to") form.toggleAttribute("data-chosen", true);
  });
}

within("change", (_event, form) => markChanges(form));

within("input", ({ target }, form) => {
  markChanges(form);
  // The next blank row comes at once. Coming on blur, it would move Save from under the pointer.
  if (target.name === "new_item") target.dispatchEvent(new Event("change", { bubbles: true }));
});

// Opens a section with the cursor in it. A phone gives its keyboard only during the tap itself.
function openSection(section, form) {
  section.open = true;
  const field = section.querySelector(INPUTS);
  // "Say who did it" has only buttons.
  if (!field) return;
  field.focus();
  if (field.selectionStart !== null) field.setSelectionRange(field.value.length, field.value.length);
  section.lastElementChild.scrollIntoView({ block: "nearest" });
  // Its preview is first worked out now.
  if (section.querySelector(".preview")) field.dispatchEvent(new Event("input", { bubbles: true }));
}

within("click", (event, form) => {
  const { target } = event;
  const item = target.closest(".step");
  const section = target.closest("summary")?.parentElement;
  if (item) {
    // It goes alone, so that the rest of the form stays as it is, saved or not.
    event.preventDefault();
    send(`${form.getAttribute("action")}/items`, [[item.name, item.value]]);
  } else if (section && !section.open) {
    event.preventDefault();
    openSection(section, form);
  } else if (section && changedIn(section).length) {
    // Closed, it would show its old value.
    event.preventDefault();
  } else if (target.closest(".notes.reading") && !target.closest("a") && getSelection().isCollapsed) {
    openSection(form.querySelector("#section-notes"), form);
  }
});

within("keydown", (event, form) => {
  const { key, target } = event;
  if (key !== "Enter" || event.isComposing || !target.matches(INPUTS)) return;
  const picker = target.closest(".picker");
  if (target.name === "new_item" && target.value.trim()) {
    target.parentElement.nextElementSibling.querySelector("input").focus();
  } else if (picker) {
    form.requestSubmit(picker.querySelector("button"));
  } else if (target.name === "title" || event.ctrlKey || event.metaKey) {
    form.requestSubmit();
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
  const hasTitle = editor()?.elements.title;
  if (event.key !== "e" || !isPlain || !hasTitle || event.target.matches(`${INPUTS}, select`)) return;
  event.preventDefault();
  editTitle();
});

// A day that was left in a dismissed menu must not go unseen with the next Save.
within("toggle", ({ target, newState }, form) => {
  if (!target.matches("[popover]") || newState !== "closed" || form.inert) return;
  for (const input of target.querySelectorAll("input:not([type=checkbox])")) input.value = "";
});

// The checklist follows a press of one of its items, and an Undo of that.
on("after:request", (ctx) => {
  const source = ctx.sourceElement;
  if (source.matches("form:not(#editor)") && succeeded(ctx))
    listening.then(() => editor()?.dispatchEvent(new Event("items")));
});

on("before:swap", (ctx) => {
  if (ctx.sourceElement.id === "editor-items") ctx.item = document.activeElement.closest(".step");
});

// A preview grows below its field, where the buttons would cover it. The field comes first.
on("after:swap", ({ sourceElement }) => {
  const field = document.activeElement;
  const controls = sourceElement.closest("#editor .editor-controls");
  if (!controls?.contains(field) || !field.matches(INPUTS)) return;
  controls.scrollIntoView({ block: "nearest" });
  field.scrollIntoView({ block: "nearest" });
});

on("after:swap", ({ item }) => {
  if (item) document.getElementById(item.id)?.focus({ preventScroll: true });
});
