"""The time zones of an iCalendar file. One that it defines counts in that file alone.

Left to itself, the library keeps each definition for the whole process, so that one account's file
would move another's times. It also follows any rule in one, for however long that takes.
"""

import re
from bisect import bisect_right
from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Any, NamedTuple

import icalendar
from icalendar.timezone import tzp
from icalendar.timezone.zoneinfo import ZONEINFO

from recurring.schedule import ScheduleError, zone_named
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.transfer.formats.ical.values import dates_in, text_in

# A pair for summer and winter, and the pair before it.
_MOST_RULES = 4
_LONGEST_NAME = 200


class _OnlyByName(ZONEINFO):
    def knows_timezone_id(self, tzid: str) -> bool:
        """The library then has no use for a definition."""
        return True

    def timezone(self, name: str) -> tzinfo | None:
        if len(name) > _LONGEST_NAME:
            # It would go on to try each ending of the name.
            raise ValueError("That is too long for the name of a time zone.")
        with suppress(ScheduleError):
            return zone_named(name)
        return None


def start_afresh() -> None:
    """Before each file, since the library also keeps every spelling of a name that it meets."""
    tzp.use(_OnlyByName())


class Zones:
    def __init__(self, calendars: Iterable[icalendar.Component]) -> None:
        parts = (each for calendar in calendars for each in calendar.subcomponents)
        defined = {text_in(each, "TZID"): each for each in parts if each.name == "VTIMEZONE"}
        self._names, self._named = set(defined), cache(lambda name: _Zone(defined[name]))

    def apply_to(self, todo: icalendar.Component) -> icalendar.Component:
        """Gives its offset to each time whose zone was not known by name."""
        for given in todo.values() if self._names else ():
            for value in given if isinstance(given, list) else [given]:
                name = str(getattr(value, "params", {}).get("TZID"))
                if name in self._names and not isinstance(value, str):
                    for each in getattr(value, "dts", [value]):
                        self._place(each, name)
        return todo

    def _place(self, value: Any, name: str) -> None:
        wall = getattr(value, "dt", None)
        is_floating = isinstance(wall, datetime) and not wall.tzinfo and 1900 < wall.year < 2299
        if wall and is_floating and (offset := self._named(name).offset_at(wall)) is not None:
            value.dt = wall.replace(tzinfo=timezone(offset, name))


class _Rule(NamedTuple):
    """Of a change of the clocks. Only yearly ones exist, so any other is read as one."""

    start: datetime
    offset: timedelta
    parts: dict[str, str]

    def in_year(self, year: int) -> Iterator[datetime]:
        parts = self.parts
        with suppress(ValueError, IndexError):
            month = int(parts.get("BYMONTH") or self.start.month)
            days = [date(year, month, 1 + each) for each in range(monthrange(year, month)[1])]
            nth, code = parts.get("BYDAY", "")[:-2], parts.get("BYDAY", "")[-2:]
            if among := parts.get("BYMONTHDAY", "" if code else str(self.start.day)):
                days = [each for each in days if f",{each.day}," in f",{among},"]
            days = [each for each in days if code in ("", DAY_CODES[each.weekday()])]
            position = int(nth or parts.get("BYSETPOS") or 1)
            onset = datetime.combine(days[position - (position > 0)], self.start.time())
            if self.start <= onset and f"{onset:%Y%m%d}" <= parts.get("UNTIL", "9"):
                yield onset


class _Zone:
    def __init__(self, definition: icalendar.Component) -> None:
        self._onsets, rules = list[tuple[datetime, timedelta]](), list[_Rule]()
        for each in definition.subcomponents:
            start = getattr(each.get("DTSTART"), "dt", None)
            offset = getattr(each.get("TZOFFSETTO"), "td", None)
            if not (isinstance(start, date) and isinstance(offset, timedelta)):
                continue
            starts = [_as_wall(when) for when in (start, *dates_in(each, "RDATE"))]
            self._onsets += [(when, offset) for when in starts]
            if parts := dict(re.findall(r"(\w+)=([^;]*)", text_in(each, "RRULE")[:200])):
                rules.append(_Rule(starts[0], offset, parts))
        self._onsets.sort()
        latest = sorted(rules, key=lambda rule: rule.start)[-_MOST_RULES:]
        self._in_year = cache(lambda year: [(n, r.offset) for r in latest for n in r.in_year(year)])

    def offset_at(self, wall: datetime) -> timedelta | None:
        passed = bisect_right(self._onsets, wall, key=lambda onset: onset[0])
        near = [*self._onsets[max(passed - 1, 0) : passed]]
        near += [*self._in_year(wall.year - 1), *self._in_year(wall.year)]
        return max((each for each in near if each[0] <= wall), default=(None, None))[1]


def _as_wall(when: date) -> datetime:
    return datetime(*when.timetuple()[:6])
