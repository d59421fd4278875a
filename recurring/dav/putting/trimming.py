"""Reads a PUT's body, dropping properties that are too large to store.

Some apps abort their whole sync if a file is refused. So a large property, such as a photo, is
discarded while streaming, and the file is accepted. What remains is small enough to parse while the
account is locked.
"""

import heapq
import re
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Iterator
from typing import IO, NamedTuple

from flask import g, request

from recurring.dav.protocol.xml import CALDAV, Refusal
from recurring.transfer.formats.ical.kept import OUR_PROPERTIES

LARGEST_FILE = 64 * 2**20
MOST_KEPT = 64_000
MOST_OVERRIDES = 100
# In `Trimmed.omitted`, this name means that some overrides were dropped.
OVERRIDES = "RECURRENCE-ID"

_NEEDED = OUR_PROPERTIES | {"BEGIN", "END", "TRIGGER", "REPEAT", "ACTION"}
_TEXTS = ("SUMMARY", "DESCRIPTION")
_CHUNK = 2**16
_LONGEST_LINE = 250_000
_MOST_LINES = 100_000
_MOST_OMISSIONS_NAMED = 10
# Budgets, in the units of `_cost`.
_ROOM_FOR_OPTIONAL_LINES = 2 * MOST_KEPT
_ROOM_FOR_OVERRIDES = 250_000
_ROOM_FOR_THE_REST = 1_000_000
_COST_OF_A_VALUE = 30
_NAME = re.compile(r"[A-Za-z0-9-]{0,60}")
_SEPARATOR = re.compile(r"(?<!\\)[:;,]")
_FOLD = re.compile(rb"\n[ \t]")
_RICH_TEXT = re.compile(rb'^(DESCRIPTION;ALTREP=")[^"]*', re.IGNORECASE)


class Trimmed(NamedTuple):
    text: str
    """The file, with its lines unfolded."""
    omitted: list[str]
    """The names of the properties that there was no room for."""


def request_file() -> Trimmed:
    """Returns the request's body. It is read only once, though a view may be run twice."""
    if "request_file" not in g:
        request.max_content_length = LARGEST_FILE
        g.request_file = _Trimmer().trim(_unfolded(request.stream))
    file: Trimmed = g.request_file
    return file


class _Trimmer:
    """Copies a file's lines, dropping optional properties and overrides that exceed the budgets."""

    def __init__(self) -> None:
        self._lines = list[str]()
        self._omitted = dict[str, None]()
        self._spent = 0
        self._overrides = deque[tuple[list[str], int]]()

    def trim(self, lines: Iterator[str]) -> Trimmed:
        for line in lines:
            if line.rstrip().upper() == "BEGIN:VTODO":
                self._add_todo(line, lines)
            else:
                self._spend(_cost(line))
                self._lines.append(line)
        overrides = [line for each, _ in self._overrides for line in each]
        # The last line ends the calendar.
        text = "\n".join([*self._lines[:-1], *overrides, *self._lines[-1:]])
        return Trimmed(text.strip() + "\n", list(self._omitted))

    def _add_todo(self, beginning: str, lines: Iterator[str]) -> None:
        todo = [beginning, *self._fitting(lines)]
        cost = sum(map(_cost, todo))
        if any(_name_of(each) == "RECURRENCE-ID" for each in todo):
            self._add_override(todo, cost)
        else:
            self._spend(cost)
            self._lines += todo

    def _fitting(self, lines: Iterator[str]) -> list[str]:
        """Reads to the end of a VTODO, and drops its largest optional lines until the rest fit."""
        staying = dict[int, str]()
        largest_first = list[tuple[int, int]]()
        needed = 0
        optional = 0
        for number, line in enumerate(lines):
            staying[number] = line
            cost = _cost(line)
            if _name_of(line) in _NEEDED:
                needed += cost
            else:
                optional += cost
                heapq.heappush(largest_first, (-cost, -number))
            if needed > _ROOM_FOR_THE_REST:
                raise _too_much()
            while optional > _ROOM_FOR_OPTIONAL_LINES:
                minus_cost, minus_number = heapq.heappop(largest_first)
                optional += minus_cost
                self._omit(_name_of(staying.pop(-minus_number)))
            if line.rstrip().upper() == "END:VTODO":
                break
        return list(staying.values())

    def _add_override(self, todo: list[str], cost: int) -> None:
        """Adds an override, dropping the earliest if over budget. Apps write the newest last."""
        self._overrides.append((todo, cost))
        while len(self._overrides) > 1 and self._has_too_many_overrides():
            self._overrides.popleft()
            self._omit(OVERRIDES)

    def _has_too_many_overrides(self) -> bool:
        total = sum(cost for _, cost in self._overrides)
        return len(self._overrides) > MOST_OVERRIDES or total > _ROOM_FOR_OVERRIDES

    def _omit(self, name: str) -> None:
        if name == OVERRIDES or len(self._omitted) < _MOST_OMISSIONS_NAMED:
            self._omitted[name] = None

    def _spend(self, cost: int) -> None:
        self._spent += cost
        if self._spent > _ROOM_FOR_THE_REST:
            raise _too_much()


def _cost(line: str) -> int:
    """Estimates the time needed to parse a line, expressed as a number of characters."""
    if _name_of(line) in _TEXTS:
        line_without_text = line.partition(":")[0]
        return len(line) + _COST_OF_A_VALUE * (2 + line_without_text.count(";"))
    return len(line) + _COST_OF_A_VALUE * (1 + len(_SEPARATOR.findall(line)))


def _name_of(line: str) -> str:
    found = _NAME.match(line)
    return found[0].upper() if found else ""


def _unfolded(stream: IO[bytes]) -> Iterator[str]:
    """Yields each unfolded line, truncated to `_LONGEST_LINE`.

    Lines are unfolded before decoding, because some apps fold in the middle of a UTF-8 character.
    """
    line = b""
    count = 0
    for chunk in _chunks(stream):
        first, *others = _FOLD.sub(b"", chunk).split(b"\n")
        # Strip DESCRIPTION's ALTREP parameter. Thunderbird puts an HTML copy of the notes there,
        # with images, which could push the plain text past the length limit.
        line = _RICH_TEXT.sub(rb"\1", line + first)[:_LONGEST_LINE]
        for following in others:
            if line.strip():
                yield line.removeprefix(BOM_UTF8).decode(errors="replace")
            line = following
        count += len(others)
        if count > _MOST_LINES:
            raise _too_much()
    if line.strip():
        yield line.decode(errors="replace")


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Yields the body in chunks, with line breaks normalised to LF.

    A trailing line break is held for the next chunk, so that a fold is never split across two.
    """
    unfinished = b""
    while data := stream.read(_CHUNK):
        data = unfinished + data
        unfinished = next((each for each in (b"\r\n", b"\r", b"\n") if data.endswith(each)), b"")
        yield data.removesuffix(unfinished).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _too_much() -> Refusal:
    return Refusal(403, "That is more than a to-do can hold.", f"{CALDAV}max-resource-size")
