"""A row's key, which is the same however the columns are read."""

import re
from collections.abc import Iterator
from itertools import islice

from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.todos.todo import STATES
from recurring.transfer.columns import Role
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.formulas import unguarded
from recurring.transfer.formats.sheets.headings import PLAIN
from recurring.transfer.items import Item, content_key

# The headings of the columns by which our own export identifies its rows.
OUR_ID = "recurring id"
OUR_DIGESTS = "recurring digests"

_DONE = ("completed", "complete", "closed", "finished", "resolved", "checked", *values.TICKS)
STATE_WORDS = (
    {state: state for state in STATES}
    | dict.fromkeys((*_DONE, *values.YES), "done")
    | dict.fromkeys(("active", "paused", "stopped", *values.EMPTY_BOXES, *values.NO), "open")
)
_NOBODY = ("-", "?", "n/a", "none", "nobody", "anyone", "everyone", "all", "unassigned")
_BETWEEN_NAMES = re.compile(r"(?i)[,;\r\n]|\bthen\b")


def plain_columns(names: list[str]) -> dict[Role, str]:
    """Returns the name of the column for each role that the sheet has a plain heading for."""
    found: dict[Role, str] = {}
    for role, headings in PLAIN.items():
        for heading in headings:
            if heading in names:
                found.setdefault(role, heading)
    return found


def key_of(cells: dict[str, str], plain: dict[Role, str]) -> str:
    """Returns the key of the item that the plain headings alone would make of a row.

    Every other cell is among its notes. Keys are stored, so this must not change.
    """
    rest = dict(cells)
    row = dict.fromkeys(PLAIN, "")
    for role, name in plain.items():
        if role is not Role.TAGS:
            row[role] = unguarded(rest.pop(name, ""))
    state = values.plain(row[Role.STATE])
    if state and state not in STATE_WORDS:
        rest[plain[Role.STATE]] = row[Role.STATE]
    if row[Role.CLOSED] and not state:
        state = "done"
    if row[Role.SCHEDULE].lower() in values.NO:
        row[Role.SCHEDULE] = ""
    others = (f"{name.capitalize()}: {cell}" for name, cell in rest.items())
    item = Item("", row[Role.TITLE], [row[Role.NOTES], *others])
    item.list_name = row[Role.LIST]
    item.schedule_as_written = row[Role.SCHEDULE] or row[Role.DUE]
    item.state = STATE_WORDS.get(state, "open")
    item.checklist = steps_in(row[Role.CHECKLIST])
    item.who = tuple(names_in(row[Role.WHO]))
    return content_key(item)


def names_in(text: str) -> Iterator[str]:
    """Yields the names in a cell, which commas or "then" separate."""
    for name in map(str.strip, _BETWEEN_NAMES.split(text)):
        if name and name.lower() not in _NOBODY:
            yield name


def steps_in(text: str) -> tuple[tuple[str, bool], ...]:
    """Returns the text of each of a checklist's lines, and whether its box is ticked."""
    lines = filter(str.strip, text.splitlines())
    return tuple(map(_step, islice(lines, CHECKLIST_LIMIT + 1)))


def _step(line: str) -> tuple[str, bool]:
    box = re.match(r"\s*\[([ xX])\]\s*(?=\S)", line)
    if box is None:
        return line, False
    return line[box.end() :], box[1] != " "
