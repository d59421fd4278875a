"""Splitting an iCalendar file into to-dos and events, so that each is parsed and freed by itself.

The file is never decoded as a whole, because a single emoji would make the string four times the
file's size.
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

from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.transfer.formats.ical.zones import Zones, start_afresh
from recurring.transfer.items import ITEM_LIMIT, refusal, require_within_limit

_START = re.compile(rb"(?i)(?<=[\r\n])BEGIN:V(?:TODO|EVENT|CALENDAR)")
_ONE = re.compile(r"(?is)BEGIN:(VTODO|VEVENT)\n.*?(?<=\n)END:\1\n")
# Matches trailing whitespace, except before a folded continuation, where it is part of the value.
_TRAILING = re.compile(r"(?<![ \t])[ \t]++(?=\n(?![ \t]))")


# icalendar warns when it repairs a file. Keep those warnings out of the server's log.
warnings.filterwarnings("ignore", module="icalendar")


class NotICalendar(Invalid):
    """A file cannot be parsed. `cause` is the message without the advice to export again."""

    def __init__(self, cause: str) -> None:
        self.cause = cause
        super().__init__("file", _("{cause} Export it again.", cause=cause))


class _Todo(icalendar.Todo):
    """Keeps a line that cannot be parsed as text, so that a bad rule does not fail the file."""

    ignore_exceptions = True


class _Alarm(icalendar.Alarm):
    ignore_exceptions = True


class Pieces(NamedTuple):
    todos: deque[tuple[bytes, int, int]]
    """For each VTODO: its UTF-8 text, its first line's number, and its calendar's number."""
    events: deque[tuple[bytes, int, int]]
    """The same for each VEVENT."""
    calendars: list[Any]
    """The parsed VCALENDARs, without the to-dos and events that were split off."""
    zones: Zones

    @property
    def has_todos(self) -> bool:
        return bool(self.todos) or any(each.walk("VTODO") for each in self.calendars)

    def take(self, kind: str) -> Iterator[tuple[icalendar.Component, Any]]:
        """Yields each VTODO or VEVENT with its calendar, parsing one at a time as each is 10 KB."""
        waiting = self.todos if kind == "VTODO" else self.events
        while waiting:
            text, line, calendar_number = waiting.popleft()
            calendar = self.calendars[min(calendar_number, len(self.calendars)) - 1]
            for component in parsed(text.decode(), line):
                for entry in component.walk(kind):
                    yield self.zones.apply_to(entry), calendar
        # One that could not be cut out by itself was parsed with its calendar.
        for calendar in self.calendars:
            for entry in calendar.walk(kind):
                yield self.zones.apply_to(entry), calendar


def in_pieces(content: bytes, item_limit: int = ITEM_LIMIT) -> Pieces:
    """Returns a file's to-dos and events as text, and all the rest parsed."""
    entries = sum(1 for _found in re.finditer(rb"(?i)BEGIN:V(?:TODO|EVENT)", content))
    require_within_limit(entries, item_limit)
    if not re.search(rb"(?i)END:VCALENDAR\s*+\Z", content):
        raise refusal(_("That iCalendar file is cut short: it does not end with END:VCALENDAR."))
    todos: deque[tuple[bytes, int, int]] = deque()
    events: deque[tuple[bytes, int, int]] = deque()
    rest: list[str] = []
    line_number = 1
    calendar_number = 0
    for piece in _cut(content):
        if piece[:16].upper() == "BEGIN:VCALENDAR\n":
            calendar_number += 1
        entry = _ONE.match(piece)
        if entry is None:
            rest.append(piece)
        else:
            rest.append(piece[entry.end() :])
            kind = todos if entry[1].upper() == "VTODO" else events
            kind.append((entry[0].encode(), line_number, calendar_number))
        line_number += piece.count("\n")
    start_afresh()
    calendars = parsed("".join(rest), 1, _cut(content))
    return Pieces(todos, events, calendars, Zones(calendars))


def parsed(text: str, first_line: int, within: Iterable[str] | None = None) -> list[Any]:
    """Returns the components in the text. Raises NotICalendar, naming the line at fault.

    If the text is a file with some lines taken out, `within` gives the pieces of the whole file,
    so that the line's number is right.
    """
    # Use a new factory each time, because a factory keeps a class for every component name it sees.
    factory = ComponentFactory()
    factory.add_component_class(_Todo)
    factory.add_component_class(_Alarm)
    # The parser raises many different exception types for damaged files.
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
    """Describes the syntax error in `lines`. `first` is the line number of the first line."""
    begun = []
    for number, line in enumerate(lines, first):
        name, _colon, value = line.upper().partition(":")
        if name == "BEGIN":
            begun.append(value)
        elif name == "END" and not (begun and begun.pop() == value):
            return _(
                "That is not valid iCalendar: line {number}, “{line}”, ends what was not the last "
                "to begin.",
                number=number,
                line=line[:40],
            )
        elif line[:1].strip() and not re.match(r"[\w.-]+(;.*)?(:|$)", line):
            return _(
                "That is not valid iCalendar: line {number}, “{line}”, is not a name and a value.",
                number=number,
                line=line[:40],
            )
    if begun:
        return _("That is not valid iCalendar: BEGIN:{name} has no END.", name=begun[-1][:40])
    return _("That is not valid iCalendar: a time zone or a value is damaged.")
