// What forms need beyond htmx.
import { element, firstInput, INPUTS, isTouchScreen, newFormKey } from "./dom.js";
import { keepDraft, keyOf } from "./drafts.js";
import { on, succeeded } from "./htmx.js";
import { _ } from "./i18n.js";

// A form that has been answered gets a new key, so that sending it again is a new action.
on("after:request", (ctx) => {
  const once = ctx.sourceElement.elements?.once;
  if (once && succeeded(ctx)) once.value = newFormKey();
});

// A form marked data-clear empties at once, ready for the next entry, and refills if it fails.
on("config:request", (ctx) => {
  const form = ctx.sourceElement;
  if (!form.matches("[data-clear]")) return;
  const inputs = [...form.querySelectorAll(INPUTS)];
  // On a button, the next entry's letters would be shortcuts. A phone's keyboard comes only if asked.
  if (inputs.length === 1 && !isTouchScreen()) inputs[0].focus();
  // Such a button adds nothing, and only changes the preview.
  if (ctx.request.submitter?.name === "look") return;
  ctx.typed = inputs.map((input) => [input, input.value]);
  for (const input of inputs) input.value = "";
  // The queue has it now, and the draft would bring it back after a reload.
  if (ctx.entry) inputs.forEach(keepDraft);
  const preview = form.querySelector(".preview");
  preview?.dispatchEvent(new Event("htmx:abort"));
  preview?.replaceChildren();
});

// A preview of the emptied box would wipe out the refusal of what was in it.
on("before:request", ({ sourceElement: source }, event) => {
  const form = source.matches(".preview") && source.closest(".htmx-request[data-clear]");
  if (form && !firstInput(form).value) event.preventDefault();
});

on("finally:request", (ctx) => {
  for (const [input, value] of ctx.typed ?? []) {
    if (!succeeded(ctx) && !ctx.entry) refill(input, value);
    keepDraft(input);
  }
});

function refill(input, value) {
  const hasNextEntry = input.type.startsWith("text") && input.value && input.value !== value;
  if (hasNextEntry) offerBack(input, value);
  else input.value ||= value;
}

// Shows an entry that failed as a button, which swaps it with the one that is being typed.
function offerBack(input, text) {
  const button = element("button", { type: "button", className: "unsent" });
  const show = () => {
    button.dataset.text = text;
    if (text) button.textContent = _("Not added: {text}", { text });
    else button.remove();
    const unsent = [...input.form.querySelectorAll(".unsent")].map((each) => each.dataset.text);
    if (input.form.dataset.draft)
      sessionStorage.setItem(`unsent ${keyOf(input.form)}`, JSON.stringify(unsent));
  };
  button.addEventListener("click", () => {
    const beingTyped = input.value;
    input.value = text;
    text = beingTyped;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    keepDraft(input);
    input.focus();
    show();
  });
  input.form.append(button);
  show();
}

for (const form of document.querySelectorAll("[data-clear][data-draft]")) {
  const unsent = JSON.parse(sessionStorage.getItem(`unsent ${keyOf(form)}`)) ?? [];
  for (const text of unsent) offerBack(firstInput(form), text);
}

function openSectionsAround(control) {
  const section = control.parentElement.closest("details");
  if (!section) return;
  section.open = true;
  openSectionsAround(section);
}

// A browser refuses to send a form over a field that it cannot show, and says nothing.
document.addEventListener(
  "invalid",
  ({ target }) => {
    openSectionsAround(target);
    if (target.offsetParent || !target.validity.badInput) return;
    // Half a date, among the controls of another kind of schedule.
    target.value = "";
    setTimeout(() => target.form.requestSubmit());
  },
  { capture: true },
);

// A list of controls marked data-grows always ends in a blank one.
document.addEventListener("change", ({ target }) => {
  const last = target.closest("[data-grows]")?.lastElementChild;
  if (!last?.contains(target)) return;
  const first = (row) => (row.matches("input") ? row : row.querySelector("input, select"));
  if (!first(last).value) return;
  const blank = last.cloneNode(true);
  for (const control of [first(blank), ...blank.querySelectorAll("input")]) control.value = "";
  last.after(blank);
});
