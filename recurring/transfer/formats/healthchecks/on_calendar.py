"""Converts systemd's OnCalendar expressions to cron, or to an RRULE where cron cannot say them."""

import re
from typing import NamedTuple

from recurring.i18n import _

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_SHORTHANDS = {
    "minutely": "*:*",
    "hourly": "*:00",
    "daily": "00:00",
    "weekly": "Mon",
    "monthly": "*-01",
    "quarterly": "01,04,07,10-01",
    "semiannually": "01,07-01",
    "yearly": "01-01",
    "annually": "01-01",
}
_EXPRESSION = re.compile(
    r"(?:(?P<weekdays>[a-z][a-z,.-]*) )?"
    r"(?:(?:(?P<years>[*\d,./]+)-)?(?P<months>[*\d,./]+)(?P<sign>[-~])(?P<days>[*\d,./]+) )?"
    r"(?:(?P<hours>[*\d,./]+):(?P<minutes>[*\d,./]+)(?::(?P<seconds>[*\d,./]+))? )?"
    r"(?:(?P<zone>[a-z][\w/+-]*) )?",
    re.ASCII | re.IGNORECASE,
)
_RANGE = re.compile(r"(\*|\d{1,2})(?:\.\.(\d{1,2}))?(?:/(0?[1-9]\d?))?")


class NotConverted(Exception):
    """An expression that no schedule can stand for. Its message says why."""


class _Times(NamedTuple):
    """The values that an expression names. An empty list stands for all of them."""

    minutes: list[int]
    hours: list[int]
    days: list[int]
    """The month's last day is -1."""
    months: list[int]
    weekdays: list[int]
    """Monday is 1."""

    @property
    def fits_cron(self) -> bool:
        # Given both days and weekdays, cron takes either, where OnCalendar needs both.
        return not (self.days and (self.weekdays or self.days[0] < 0))

    def as_cron(self) -> str:
        return " ".join(_listed(values) or "*" for values in self)

    def as_rrule(self) -> str:
        parts = {
            "BYMONTH": _listed(self.months),
            "BYMONTHDAY": _listed(self.days),
            "BYDAY": ",".join(_WEEKDAYS[day - 1][:2].upper() for day in self.weekdays),
            "BYHOUR": _listed(self.hours or list(range(24))),
            "BYMINUTE": _listed(self.minutes or list(range(60))),
        }
        given = ";".join(f"{name}={values}" for name, values in parts.items() if values)
        return f"RRULE:FREQ=MONTHLY;{given}"


def converted(text: str, zone: str) -> tuple[str, str]:
    """Returns the schedule and zone of the expressions, one on each line. Raises NotConverted."""
    read = [_read(line) for line in text.splitlines() if line.strip()]
    lines = [times for times, _zone in read]
    zones = {own or zone for _times, own in read}
    if len(zones) == 1 and all(times.fits_cron for times in lines):
        return "; ".join(times.as_cron() for times in lines), zones.pop()
    if len(lines) == 1:
        return lines[0].as_rrule(), zones.pop()
    raise NotConverted(_("These OnCalendar expressions cannot be joined into one schedule."))


def _read(line: str) -> tuple[_Times, str | None]:
    """Returns one expression's times, and its zone if it names one."""
    first, *rest = line.split()
    found = _EXPRESSION.fullmatch(" ".join([_SHORTHANDS.get(first.lower(), first), *rest, ""]))
    if found is None:
        raise _unreadable()
    if found["years"] not in (None, "*"):
        raise NotConverted(_("An OnCalendar expression that names years is not converted."))
    # One second of the minute can be dropped, since a grace there is a minute at least.
    if len(_values(found["seconds"] or "0", 0, 59)) != 1:
        raise NotConverted(_("It comes more than once a minute."))
    times = _Times(
        minutes=_values(found["minutes"] or "0", 0, 59),
        hours=_values(found["hours"] or "0", 0, 23),
        days=_values(found["days"] or "*", 1, 31, from_the_end=found["sign"] == "~"),
        months=_values(found["months"] or "*", 1, 12),
        weekdays=_weekdays(found["weekdays"] or ""),
    )
    return times, found["zone"]


def _values(field: str, least: int, most: int, *, from_the_end: bool = False) -> list[int]:
    """Returns the values of a field such as "1,10..20/5", or none if it is "*"."""
    if field == "*":
        return []
    values = set[int]()
    for part in field.split(","):
        found = _RANGE.fullmatch(part)
        if found is None:
            raise _unreadable()
        first = least if found[1] == "*" else int(found[1])
        step = int(found[3] or 1)
        last = int(found[2] or (most if found[3] else first))
        if not least <= first <= last <= most:
            raise _unreadable()
        if not from_the_end:
            values.update(range(first, last + 1, step))
        elif found[2]:
            values.update(range(-last, -first + 1, step))
        else:
            # A repetition runs on towards the month's end.
            values.update(range(-first, 0, step) if found[3] else [-first])
    return sorted(values)


def _weekdays(field: str) -> list[int]:
    numbers = {name[:size]: n for n, name in enumerate(_WEEKDAYS, 1) for size in (3, None)}
    days = set[int]()
    for part in filter(None, field.lower().split(",")):
        ends = [numbers.get(name, 0) for name in re.split(r"\.\.|-", part)]
        if not all(ends) or len(ends) > 2 or ends[0] > ends[-1]:
            raise _unreadable()
        days.update(range(ends[0], ends[-1] + 1))
    return sorted(days)


def _listed(values: list[int]) -> str:
    return ",".join(map(str, values))


def _unreadable() -> NotConverted:
    return NotConverted(_("It is neither cron nor an OnCalendar expression that can be read."))
