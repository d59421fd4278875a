"""Cutting an iCalendar file into its to-dos, so that each can be parsed and freed by itself.

The whole is never decoded: with one emoji in it, that takes four times the file's size.
"""

import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, NamedTuple

import icalendar
from icalendar.cal.component_factory import ComponentFactory
from icalendar.parser.ical import CalendarIcalParser

from recurring.invalid import Invalid
from recurring.transfer.formats.ical.zones import Zones, start_afresh
from recurring.transfer.items import ITEM_LIMIT, refusal, require_within_limit

_START = re.compile(rb"(?i)(?<=[\r\n])BEGIN:V(?:TODO|EVENT|CALENDAR)")
_ONE = re.compile(r"(?is)BEGIN:(VTODO|VEVENT)\n.*?(?<=\n)END:\1\n")
# Spaces at the end of a line are text only where the line is folded.
_TRAILING = re.compile(r"(?<![ \t])[ \t]++(?=\n(?![ \t]))")


# The library warns of what it mends in a file, which is nothing for the server's log.
warnings.filterwarnings("ignore", module="icalendar")


class NotICalendar(Invalid):
    """A file cannot be parsed. Its `cause` lacks the advice, which is only for an import."""

    def __init__(self, fault: str) -> None:
        self.cause = f"That is not valid iCalendar: {fault}."
        super().__init__("file", f"{self.cause} Export it again.")


class _Todo(icalendar.Todo):
    """Keeps a line that cannot be parsed as text, so that a bad rule does not fail the file."""

    ignore_exceptions = True


class _Alarm(icalendar.Alarm):
    ignore_exceptions = True


class Pieces(NamedTuple):
    todos: deque[tuple[bytes, int, int]]
    """The text of each as UTF-8, and the numbers of its first line and of its calendar."""
    events: int
    calendars: list[Any]
    """All the rest, parsed."""
    zones: Zones


def in_pieces(content: bytes, item_limit: int = ITEM_LIMIT) -> Pieces:
    """Returns a file's to-dos as text, a count of its events, and all the rest parsed."""
    entries = sum(1 for _ in re.finditer(rb"(?i)BEGIN:V(?:TODO|EVENT)", content))
    require_within_limit(entries, item_limit)
    if not re.search(rb"(?i)END:VCALENDAR\s*+\Z", content):
        raise refusal("That iCalendar file is cut short: it does not end with END:VCALENDAR.")
    todos: deque[tuple[bytes, int, int]] = deque()
    rest: list[str] = []
    line_number = 1
    calendar_number = 0
    events = 0
    for piece in _cut(content):
        if piece[:16].upper() == "BEGIN:VCALENDAR\n":
            calendar_number += 1
        entry = _ONE.match(piece)
        if entry is None:
            rest.append(piece)
        else:
            rest.append(piece[entry.end() :])
            if entry[1].upper() == "VTODO":
                todos.append((entry[0].encode(), line_number, calendar_number))
            else:
                events += 1
        line_number += piece.count("\n")
    start_afresh()
    calendars = parsed("".join(rest), 1, _cut(content))
    return Pieces(todos, events, calendars, Zones(calendars))


def parsed(text: str, first_line: int, within: Iterable[str] | None = None) -> list[Any]:
    """Returns the components in the text. Raises NotICalendar, naming the line at fault.

    If the text is a file with some lines taken out, `within` gives the pieces of the whole file,
    so that the line's number is right.
    """
    # Each text gets a new factory, since one stores a class for every component name it meets.
    factory = ComponentFactory()
    factory.add_component_class(_Todo)
    factory.add_component_class(_Alarm)
    # The parser raises many kinds of error, by how the file is broken.
    with suppress(Exception):
        if found := CalendarIcalParser(text, factory, icalendar.Calendar.types_factory).parse():
            return found
    lines = (line for each in within or [text] for line in each.removesuffix("\n").split("\n"))
    raise NotICalendar(_fault_in(lines, first_line))


def _cut(content: bytes) -> Iterator[str]:
    """Yields the file as text, cut before each calendar, to-do and event."""
    starts = (found.start() for found in _START.finditer(content))
    for start, end in pairwise(chain([0], starts, [len(content)])):
        text = content[start:end].decode()
        yield _TRAILING.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _fault_in(lines: Iterable[str], first: int) -> str:
    """Returns what is wrong with these lines, in words. `first` is the first's number."""
    begun = []
    for number, line in enumerate(lines, first):
        name, _, value = line.upper().partition(":")
        if name == "BEGIN":
            begun.append(value)
        elif name == "END" and not (begun and begun.pop() == value):
            return f"line {number:,}, “{line[:40]}”, ends what was not the last to begin"
        elif line[:1].strip() and not re.match(r"[\w.-]+(;.*)?(:|$)", line):
            return f"line {number:,}, “{line[:40]}”, is not a name and a value"
    if begun:
        return f"BEGIN:{begun[-1][:40]} has no END"
    return "a time zone or a value is damaged"
