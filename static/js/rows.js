// A list of controls marked data-grows always ends in a blank one.

document.addEventListener("change", ({ target }) => {
  const last = target.closest("[data-grows]")?.lastElementChild;
  if (!last?.contains(target)) return;
  const first = (row) => (row.matches("input") ? row : row.querySelector("input, select"));
  if (!first(last).value) return;
  const blank = last.cloneNode(true);
  for (const control of [first(blank), ...blank.querySelectorAll("input")]) control.value = "";
  last.after(blank);
});
