// Finding a row again after the page has changed.

export const shownRows = (kind = ".row[id]") => [...document.querySelectorAll(`main ${kind}`)].filter((row) => row.checkVisibility());

// Returns the row that now stands for the same thing as `row`, which may have left the page.
// An occurrence to come gets a new id when it becomes a to-do, but stays the same occurrence.
export function sameRow(row) {
  const { occurrence } = row.dataset;
  return shownRows().find((each) => each.id === row.id || (occurrence && each.dataset.occurrence === occurrence));
}
