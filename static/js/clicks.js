// The answer to a click can arrive within a double click, and put another button under the pointer.

let last = -Infinity;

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
