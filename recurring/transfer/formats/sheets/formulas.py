"""Keeping a spreadsheet program from running a cell's text as a formula."""

import re

# Matches text that a spreadsheet would run as a formula, after any leading apostrophes.
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]|'*[\t\r]")


def guarded(cell: str) -> str:
    """Returns the cell with an apostrophe before it, if it would otherwise be a formula."""
    if cell and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def unguarded(cell: str) -> str:
    """Returns the cell without the apostrophe that `guarded` adds."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell
