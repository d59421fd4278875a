// Small helpers for making and finding elements.

export const element = (tag, properties = {}) =>
  Object.assign(document.createElement(tag), properties);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

// Returns a new value for a form's `once` field. See web/htmx/once.py.
export const newFormKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const INPUTS = "input:not([type=hidden]), textarea";

export const firstInput = (form) => form.querySelector(INPUTS);

// Returns whether a control holds something other than what the server drew in it.
export function differsFromDrawn(control) {
  // Of a group, only the one that was chosen has been changed.
  if (control.type === "radio") return control.checked && !control.defaultChecked;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.matches("select")) {
    const drawn = [...control.options].findIndex((each) => each.defaultSelected);
    return control.length > 0 && control.selectedIndex !== Math.max(drawn, 0);
  }
  return control.value !== control.defaultValue;
}
