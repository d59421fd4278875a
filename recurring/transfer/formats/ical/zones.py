"""Resolving the time zones in an iCalendar file. A VTIMEZONE applies only to its own file.

By default, icalendar caches every VTIMEZONE for the whole process, so one account's file could
shift another account's times. It also expands any RRULE in a VTIMEZONE, however long that takes. So
this module turns that off and evaluates the definitions itself.

An "onset" is a local time at which the clocks change.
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
from recurring.transfer.dates import READABLE_YEARS
from recurring.transfer.formats.ical.values import dates_in, text_in

# Use only a zone's latest rules: the current summer and winter pair, and the previous pair.
_MOST_RULES = 4
_LONGEST_NAME = 200


class _OnlyByName(ZONEINFO):
    """Makes the library look zones up by name, and ignore a file's definitions."""

    def knows_timezone_id(self, tzid: str) -> bool:
        """Reports every zone as known, so that icalendar never caches a file's definition."""
        return True

    def timezone(self, name: str) -> tzinfo | None:
        if len(name) > _LONGEST_NAME:
            # Raise here, because on None icalendar would try every suffix of the name.
            raise ValueError("That is too long for the name of a time zone.")
        with suppress(ScheduleError):
            return zone_named(name)
        return None


def start_afresh() -> None:
    """Empties the library's cache of zone names, which would grow with every file."""
    tzp.use(_OnlyByName())


class Zones:
    """The zones that one file defines. Each is worked out when it is first needed."""

    def __init__(self, calendars: Iterable[icalendar.Component]) -> None:
        parts = (each for calendar in calendars for each in calendar.subcomponents)
        defined = {text_in(each, "TZID"): each for each in parts if each.name == "VTIMEZONE"}
        self._names = set(defined)
        self._named = cache(lambda name: _Zone(defined[name]))

    def apply_to(self, todo: icalendar.Component) -> icalendar.Component:
        """Adds UTC offsets to times whose TZID is defined only by this file. Returns `todo`."""
        if not self._names:
            return todo
        for given in todo.values():
            values = given if isinstance(given, list) else [given]
            for value in values:
                name = str(getattr(value, "params", {}).get("TZID"))
                if name in self._names and not isinstance(value, str):
                    for each in getattr(value, "dts", [value]):
                        self._give_offset(each, name)
        return todo

    def _give_offset(self, value: Any, name: str) -> None:
        wall = getattr(value, "dt", None)
        if not isinstance(wall, datetime) or wall.tzinfo or wall.year not in READABLE_YEARS:
            return
        offset = self._named(name).offset_at(wall)
        if offset is not None:
            value.dt = wall.replace(tzinfo=timezone(offset, name))


class _Rule(NamedTuple):
    """A VTIMEZONE's recurring clock change. Always treated as yearly, as in all real zones."""

    start: datetime
    offset: timedelta
    parts: dict[str, str]

    def in_year(self, year: int) -> Iterator[datetime]:
        """Yields the local time of that year's change, if the rule has one."""
        with suppress(ValueError, IndexError, OverflowError):
            onset = datetime.combine(self._day_in(year), self.start.time())
            # UNTIL is in UTC, and east of there the last change is on the next local day.
            eve = f"{onset - timedelta(days=1):%Y%m%d}"
            has_ended = "UNTIL" in self.parts and eve > self.parts["UNTIL"]
            if self.start <= onset and not has_ended:
                yield onset

    def last_onsets(self) -> Iterator[datetime]:
        """Yields the changes of the last two years of a rule that ends."""
        year = self.parts.get("UNTIL", "")[:4]
        if year.isdecimal():
            yield from self.in_year(int(year) - 1)
            yield from self.in_year(int(year))

    def _day_in(self, year: int) -> date:
        """Returns the day that the rule names. Raises ValueError or IndexError if there is none."""
        month = int(self.parts.get("BYMONTH") or self.start.month)
        days = [date(year, month, 1 + each) for each in range(monthrange(year, month)[1])]
        # BYDAY is written as -1SU, for the last Sunday.
        by_day = self.parts.get("BYDAY", "")
        nth = by_day[:-2]
        weekday = by_day[-2:]
        if weekday:
            days = [each for each in days if DAY_CODES[each.weekday()] == weekday]
            month_days = self.parts.get("BYMONTHDAY", "")
        else:
            month_days = self.parts.get("BYMONTHDAY", str(self.start.day))
        if month_days:
            days = [each for each in days if str(each.day) in month_days.split(",")]
        position = int(nth or self.parts.get("BYSETPOS") or 1)
        if position > 0:
            return days[position - 1]
        return days[position]


class _Zone:
    """A parsed VTIMEZONE. Each onset is stored with the UTC offset that applies from then on."""

    def __init__(self, definition: icalendar.Component) -> None:
        self._onsets: list[tuple[datetime, timedelta]] = []
        rules: list[_Rule] = []
        for each in definition.subcomponents:
            start = getattr(each.get("DTSTART"), "dt", None)
            offset = getattr(each.get("TZOFFSETTO"), "td", None)
            if not (isinstance(start, date) and isinstance(offset, timedelta)):
                continue
            starts = [_as_wall(when) for when in (start, *dates_in(each, "RDATE"))]
            self._onsets += [(when, offset) for when in starts]
            if parts := dict(re.findall(r"(\w+)=([^;]*)", text_in(each, "RRULE")[:200])):
                rules.append(_Rule(starts[0], offset, parts))
        self._rules = sorted(rules, key=lambda rule: rule.start)[-_MOST_RULES:]
        # Add the final onsets of rules that have ended, so that a zone that abolished summer time
        # keeps the offset of its last change.
        for rule in self._rules:
            self._onsets += [(onset, rule.offset) for onset in rule.last_onsets()]
        self._onsets.sort()
        self._in_year = cache(self._onsets_in)

    def _onsets_in(self, year: int) -> list[tuple[datetime, timedelta]]:
        return [(onset, rule.offset) for rule in self._rules for onset in rule.in_year(year)]

    def offset_at(self, wall: datetime) -> timedelta | None:
        """Returns the offset of the last onset before this local time, if there was one."""
        passed = bisect_right(self._onsets, wall, key=lambda onset: onset[0])
        near = self._in_year(wall.year - 1) + self._in_year(wall.year)
        if passed:
            near.append(self._onsets[passed - 1])
        earlier = [(onset, offset) for onset, offset in near if onset <= wall]
        if not earlier:
            return None
        _, offset = max(earlier)
        return offset


def _as_wall(when: date) -> datetime:
    return datetime(*when.timetuple()[:6])
