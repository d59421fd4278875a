// Tells the other scripts of what was typed or chosen before they had started.
import { differsFromDrawn } from "./dom.js";

// Found now, before any script has changed a control itself.
const changed = [...document.querySelectorAll("input, select, textarea")].filter(differsFromDrawn);

// By its id, since quick add's box is replaced as the scripts start.
export const changedEarly = () =>
  changed.map((control) => document.getElementById(control.id) ?? control);

// Every module has run by then.
addEventListener("DOMContentLoaded", () => {
  for (const control of changedEarly()) {
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
