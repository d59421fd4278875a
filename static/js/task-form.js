// The form for a repeating to-do: its people follow its list, and their order follows their chips.
import "./asking.js";
import { element, isTouchScreen } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { on, succeeded } from "./htmx.js";
import { _ } from "./i18n.js";

const theForm = () => document.getElementById("task-form");
const chipsOf = (form) => [...form.querySelectorAll("[name=who]")];
const menusOf = (form) => [...form.querySelectorAll("[name=turns]")];
const isChosen = (chip) => chip.checked && !chip.disabled;

// Shows the chips of the chosen list's members. The others stay ticked, in case it is chosen again.
function followList(form) {
  const listId = form.elements.list_id?.value;
  for (const chip of chipsOf(form)) {
    const isMember = listId && chip.dataset.lists.split(" ").includes(listId);
    chip.hidden = !isMember;
    chip.disabled = !isMember;
  }
  for (const option of form.querySelectorAll("#cover_id [data-lists]")) {
    option.hidden = !option.dataset.lists.split(" ").includes(listId);
  }
}

// Gives each turn a menu of the chosen people, and adds a blank one. See web/tasks/people.py.
function drawOrder(form) {
  const list = form.querySelector(".turn-order");
  if (!list) return;
  const names = chipsOf(form)
    .filter(isChosen)
    .map((chip) => chip.value);
  const placed = menusOf(form)
    .map((menu) => menu.value)
    .filter((name) => names.includes(name));
  const order = [...placed, ...names.filter((name) => !placed.includes(name)), ""];

  while (list.children.length > order.length) list.lastElementChild.remove();
  while (list.children.length < order.length) addMenu(list);
  menusOf(form).forEach((menu, index) => {
    const blank = element("option", { value: "", textContent: order[index] ? "–" : "+" });
    menu.replaceChildren(blank, ...names.map((name) => new Option(name, name)));
    menu.value = order[index];
    menu.dataset.was = order[index];
  });
  numberChips(form);
}

// Writes on each chip its person's places in the order.
function numberChips(form) {
  const order = menusOf(form).map((menu) => menu.value);
  for (const chip of chipsOf(form)) {
    const places = order.flatMap((name, index) => (name === chip.value ? [index + 1] : []));
    chip.labels[0].dataset.turns = places.join(", ");
  }
}

function addMenu(list) {
  const item = list.lastElementChild.cloneNode(true);
  item.firstElementChild.value = "";
  item.firstElementChild.ariaLabel = _("Turn {number}", { number: list.children.length + 1 });
  list.append(item);
}

// Deals with the person whose only turn this menu held. They swap places, or else leave.
function displace(menu) {
  const others = menusOf(menu.form).filter((each) => each !== menu);
  const { was } = menu.dataset;
  if (!was || others.some((each) => each.value === was)) return;
  if (menu.value) {
    const twin = others.find((each) => each.value === menu.value);
    if (twin) twin.value = was;
  } else {
    chipsOf(menu.form).find((chip) => chip.value === was).checked = false;
  }
}

// Words each menu of units to agree with its number: "1 day", but "2 days".
function wordUnits(form) {
  for (const menu of form.querySelectorAll("[data-unit-of]")) {
    const { unitOf } = menu.dataset;
    const count = form.elements[`${unitOf}_to`]?.value || form.elements[unitOf].value;
    for (const option of menu.querySelectorAll("[data-one]"))
      option.text = option.dataset[count === "1" ? "one" : "many"];
  }
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("#task-form [type=number]")) wordUnits(target.form);
  });
}

function update(form) {
  wordUnits(form);
  followList(form);
  drawOrder(form);
}

document.addEventListener("input", ({ target }) => {
  const { form, name } = target;
  if (form?.id !== "task-form" || !["list_id", "who", "turns"].includes(name)) return;
  if (name === "turns") displace(target);
  update(form);
  for (const control of [chipsOf(form)[0], menusOf(form)[0]]) keepDraft(control ?? target);
});

// What starts to nag keeps going during vacations. That is shown, so that it can be taken back.
document.addEventListener("input", ({ target }) => {
  const { form, name, value } = target;
  if (form?.id !== "task-form" || name !== "nag_every") return;
  const { essential, essential_offered: offered } = form.elements;
  const didNag = target.querySelector("[selected]")?.value;
  if (!value || didNag || offered.value) return;
  offered.value = "on";
  if (!essential.checked) essential.click();
});

// A draft that is being put back sends only this event.
document.addEventListener("change", ({ target }) => {
  const { form, name } = target;
  if (form?.id !== "task-form") return;
  if (name === "list_id" || name === "who") update(form);
  if (name !== "turns") return;
  target.dataset.was = target.value;
  numberChips(form);
  if (menusOf(form).at(-1).value) addMenu(form.querySelector(".turn-order"));
});

// A schedule is one line, though its box wraps.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("#task-form #schedule") || event.key !== "Enter") return;
  if (event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// A `preview` button has the server change the form and draw it again, with nothing saved.
// What was pressed is noted first, since the answer can turn that element into another.
on("config:request", (ctx) => {
  if (ctx.sourceElement.id !== "task-form") return;
  const { submitter } = ctx.request;
  ctx.taskForm = { pressed: submitter?.name === "preview" && submitter.value };
});

on("finally:request", (ctx) => {
  const form = theForm();
  if (!form || !ctx.taskForm) return;
  const { pressed } = ctx.taskForm;
  // A control that has been touched ignores the value that the server gave it, until it is reset.
  if (ctx.response?.status === 200 || ctx.response?.status === 422) form.reset();
  update(form);
  if (pressed && succeeded(ctx)) carryOn(form, pressed);
});

// Lets typing go on in a form that has been drawn again.
function carryOn(form, pressed) {
  const { title, typing, schedule, kind } = form.elements;
  form.inert = false;
  for (const control of form.elements) {
    if (control.type !== "hidden" || control === typing) keepDraft(control);
  }
  // This marks the form as typed in, so that no refresh replaces it.
  title.dispatchEvent(new Event("input", { bubbles: true }));
  if (pressed.startsWith("$")) form.querySelector("[popovertarget]").focus();
  else if (typing.value) schedule.focus();
  else kind.focus();
}

if (theForm()) {
  update(theForm());
  // A phone's keyboard comes only when a field is tapped.
  const { title } = theForm().elements;
  const isRefused = theForm().querySelector("[aria-invalid]");
  if (!title.value && !isRefused && !isTouchScreen()) title.focus();
}
