// Adds the item that a checklist's controls describe to its box, so that several can be built.
// With no scripts, Save adds it. `web/checklist_form.py` writes the same line.
import { keepDraft } from "./drafts.js";
import { _, decimalMark } from "./i18n.js";
import { readNumber } from "./numbers.js";

const TYPED = ["label", "unit", "low", "high"];

// It keeps its point where a comma could be read as thousands.
const endText = (end) => end?.toString().replace(/\.(?!\d{3}$)/, decimalMark);

function rangeOf(low, high) {
  if (low !== undefined && high !== undefined) return _("{low} to {high}", { low, high });
  if (low !== undefined) return `min ${low}`;
  return high === undefined ? _("number") : `max ${high}`;
}

// Returns the item's `line`, or the `problem` and the `control` that has it.
function built({ ask_label, ask_kind, ask_unit, ask_low, ask_high }) {
  const label = ask_label.value.trim();
  if (!label) return { control: ask_label, problem: _("Say what this item is called.") };
  const start = `${label}${/[:?]$/.test(label) ? "" : ":"} ___ ${ask_unit.value.trim()}`.trim();
  if (ask_kind.value === "text") return { line: start };
  const ends = [];
  for (const control of [ask_low, ask_high]) {
    const { number, problem } = control.value.trim() ? readNumber(control.value) : {};
    if (problem) return { control, problem };
    ends.push(number);
  }
  if (ends[0] > ends[1])
    return { control: ask_high, problem: _("The highest cannot be below the lowest.") };
  return { line: `${start} (${rangeOf(...ends.map(endText))})` };
}

function add(section) {
  const box = document.getElementById(section.dataset.box);
  const { elements } = box.form;
  const { line, control, problem } = built(elements);
  if (problem) {
    control.setCustomValidity(problem);
    control.reportValidity();
    // It must not go on to hold up Save.
    for (const type of ["input", "blur"])
      control.addEventListener(type, () => control.setCustomValidity(""), { once: true });
    return;
  }
  box.value = `${box.value.trimEnd()}\n${line}`.trimStart();
  box.rows = Math.max(box.rows, box.value.split("\n").length);
  for (const name of TYPED) {
    elements[`ask_${name}`].value = "";
    keepDraft(elements[`ask_${name}`]);
  }
  keepDraft(box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  elements.ask_label.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-add-item]")) add(target.closest(".asking"));
});

document.addEventListener("keydown", (event) => {
  const section = event.target.closest?.(".asking");
  if (event.key !== "Enter" || event.isComposing || !section || !event.target.matches("input")) return;
  event.preventDefault();
  add(section);
});
