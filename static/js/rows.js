// Finding a row again after the page has changed.

export function shownRows(kind = ".row[id]") {
  const rows = [...document.querySelectorAll(`main ${kind}`)];
  return rows.filter((row) => row.checkVisibility());
}

// Returns the row that now stands for the same thing as `row`, which may have left the page.
// An occurrence to come gets a new id when it becomes a to-do, but stays the same occurrence.
export function sameRow(row) {
  const { occurrence } = row.dataset;
  return rowsLike(row, shownRows()).find(
    (each) => each.id === row.id || (occurrence && each.dataset.occurrence === occurrence),
  );
}

// Returns those of `rows` that are on the same side of a list's Done heading as `row`.
// The focus and the selection never cross it, or a second "x" would undo the first.
export function rowsLike(row, rows) {
  if (!document.getElementById("done-today")) return rows;
  return rows.filter((each) => each.matches(".done") === row.matches(".done"));
}
