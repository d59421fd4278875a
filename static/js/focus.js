// When a change takes away the row that had focus, its neighbour gets it.

const rows = () => [...document.querySelectorAll("main li[id]")];

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const focused = document.activeElement;
  const row = focused.closest("main li[id]");
  if (!row || !ctx.sourceElement.closest?.("main li[id]")) return;
  const near = [row, row.nextElementSibling, row.previousElementSibling].filter(Boolean);
  ctx.focus = { list: row.parentElement.id, ids: near.map((each) => each.id), onTick: focused.matches(".tick") };
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.focus) return;
  const { list, ids, onTick } = ctx.focus;
  const stayed = ids.map((id) => document.getElementById(id)).find((row) => row?.parentElement.id === list);
  const row = stayed ?? rows().find((each) => each.id === ids[0]);
  if (row?.contains(document.activeElement)) return;
  const target = (onTick && row?.querySelector(".tick")) || row?.querySelector("a, button");
  (target ?? document.getElementById("main")).focus({ preventScroll: true });
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") target.closest(".editor")?.querySelector("[data-cancel]").click();
});
