// When a change takes away the row that had focus, its neighbour gets it.

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const focused = document.activeElement;
  const row = focused.closest("main li[id]");
  if (!row) return;
  const near = [row, row.nextElementSibling, row.previousElementSibling].filter(Boolean);
  ctx.focus = { focused, list: row.parentElement.id, task: row.dataset.task, ids: near.map((each) => each.id) };
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.focus) return;
  const { focused, list, task, ids } = ctx.focus;
  const rows = ids.map((id) => document.getElementById(id)).filter(Boolean);
  // A fold gives way to the next of its repeats.
  const repeat = task && !document.getElementById(ids[0]) && document.querySelector(`[data-task="${task}"]`);
  const row = (repeat || rows.find((each) => each.parentElement.id === list)) ?? rows[0];
  if (row?.contains(document.activeElement)) return;
  const same = row?.contains(focused) && focused;
  const target = same || row?.querySelector(focused.matches(".tick") ? ".tick" : "a, input:not([type=hidden])");
  (target ?? document.getElementById("main")).focus({ preventScroll: true });
});
