"""Keeping a spreadsheet program from running a cell's text as a formula."""

import re

# What a spreadsheet would take for a formula, and the apostrophes that say it is text.
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]|'*[\t\r]")


def guarded(cell: str) -> str:
    return f"'{cell}" if cell and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
