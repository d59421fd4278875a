// Keeps an open panel and a scrolled column through a redraw, and tidies both once nobody is there.
import { all } from "./dom.js";
import { on } from "./htmx.js";

const IDLE_MS = 60_000;

const openPanel = () => all(".ask").find((each) => each.offsetWidth);

on("before:swap", (ctx) => {
  ctx.panelId = openPanel()?.id;
  ctx.focusId = document.activeElement.id;
  ctx.scrolls = all(".crowded").map((each) => [each.id, each.scrollTop]);
});

on("after:swap", ({ panelId, focusId, scrolls = [] }) => {
  for (const [id, top] of scrolls) document.getElementById(id)?.scrollTo({ top });
  if (panelId && !openPanel()) document.getElementById(panelId)?.showPopover();
  if (document.activeElement === document.body)
    document.getElementById(focusId)?.focus({ preventScroll: true });
});

// A column that is too long shows its first open tile, and not only the morning's done ones.
function tidy() {
  openPanel()?.hidePopover();
  for (const tiles of all(".wall:not(.only-looks) .crowded")) {
    const open = tiles.querySelector("[data-state=open]:not([hidden])");
    if (open) tiles.scrollTo({ top: open.offsetTop - tiles.firstElementChild.offsetTop });
  }
}

let timer;

function tidyWhenIdle() {
  clearInterval(timer);
  timer = setInterval(tidy, IDLE_MS);
}

for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, tidyWhenIdle);
tidyWhenIdle();
tidy();

// A touch beside a panel closes it, and must not also tick the tile that lies there.
let isClosing = false;

addEventListener(
  "pointerdown",
  ({ target }) => {
    isClosing = Boolean(openPanel()) && !target.closest(".ask");
  },
  { capture: true },
);

addEventListener(
  "click",
  (event) => {
    if (isClosing) event.preventDefault();
    isClosing = false;
  },
  { capture: true },
);
