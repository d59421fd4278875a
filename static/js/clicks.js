// The answer to a click can arrive within a double click, and put another button under the pointer.
// That answer can be a new page, so the first click is taken to have come as this one loaded.

let last = performance.now();

addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.timeStamp - last < 500 && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = event.timeStamp;
    }
  },
  { capture: true },
);
