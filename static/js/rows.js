// Finding a row again after the page has changed.

export function shownRows(kind = ".row[id]") {
  const rows = [...document.querySelectorAll(`main ${kind}`)];
  return rows.filter((row) => row.checkVisibility());
}

// Returns the row that now stands for the same thing as `row`, which may have left the page.
// An occurrence to come gets a new id when it becomes a to-do, but stays the same occurrence.
export function sameRow(row) {
  const { occurrence } = row.dataset;
  return shownRows().find(
    (each) => each.id === row.id || (occurrence && each.dataset.occurrence === occurrence),
  );
}
