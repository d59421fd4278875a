// Ignores the second click of a double click on a button or a link.
// The answer to the first can arrive in between, and put another button under the pointer.

const DOUBLE_CLICK_MS = 500;

// That answer can be a new page, so the first click is taken to have come as this one loaded.
let lastClickAt = performance.now();

addEventListener(
  "click",
  (event) => {
    const isSecond = event.detail > 1 && event.timeStamp - lastClickAt < DOUBLE_CLICK_MS;
    if (isSecond && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastClickAt = event.timeStamp;
    }
  },
  { capture: true },
);
