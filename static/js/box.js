// Makes quick add's box a textarea that grows, since an input drops the line breaks of a paste.
// The page comes with an input, because with no script only that is sent by Enter.
import { completeIn } from "./completing.js";
import { element, isTouchScreen } from "./dom.js";
import { on } from "./htmx.js";

function asTextarea(control) {
  if (control.matches("textarea")) return control;
  const textarea = element("textarea");
  for (const { name, value } of control.attributes)
    if (name !== "value") textarea.setAttribute(name, value);
  // Typing can begin before the scripts have arrived.
  textarea.value = control.value;
  textarea.setSelectionRange(control.selectionStart, control.selectionEnd);
  const hadFocus = document.activeElement === control;
  control.replaceWith(textarea);
  if (hadFocus) textarea.focus();
  return textarea;
}

function fit(box) {
  box.style.height = "";
  const borders = box.offsetHeight - box.clientHeight;
  if (box.value) box.style.height = `${box.scrollHeight + borders}px`;
}

// Enter adds, and Shift+Enter begins another line.
function addOnEnter(box) {
  let isShifted = false;
  box.addEventListener("keydown", (event) => {
    // A phone's keyboard holds Shift by itself at the start of a sentence.
    isShifted = event.shiftKey && !isTouchScreen();
  });
  // Not on keydown, where Android's keyboards do not always say which key it was.
  box.addEventListener("beforeinput", (event) => {
    if (isShifted || !["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
}

// A button in the preview can offer other text for the box.
function takeRewrites(box) {
  const rewriteAt = ({ target }) => target.closest("[data-rewrite]")?.dataset.rewrite;
  // The box keeps the focus, and a phone its keyboard, while one is pressed.
  box.form.addEventListener("mousedown", (event) => rewriteAt(event) && event.preventDefault());
  box.form.addEventListener("click", (event) => {
    const text = rewriteAt(event);
    if (!text) return;
    // The other offers were made from the old text.
    event.target.closest(".rewrites").inert = true;
    box.focus();
    box.select();
    // Unlike setting the value, this counts as typing: it can be undone, and is kept in the draft.
    document.execCommand("insertText", false, text);
  });
}

const control = document.querySelector("#quick-add #text");
if (control) {
  const box = asTextarea(control);
  box.rows = 1;
  completeIn(box);
  addOnEnter(box);
  takeRewrites(box);
  fit(box);
  box.addEventListener("input", () => fit(box));
  // Sending empties the box, and a refusal fills it again.
  for (const name of ["config:request", "finally:request"])
    on(name, (ctx) => ctx.typed && requestAnimationFrame(() => fit(box)));
}
