"""Reads one line of Debian's five-field cron."""

from datetime import time
from functools import lru_cache
from typing import NamedTuple

from recurring.i18n import N_, _
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.cron_line import LAST, CronLine
from recurring.schedule.words import MONTHS, WEEKDAYS

ALIASES = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}


class _Field(NamedTuple):
    """What one field of a line may hold. `names` stand for its numbers, from `low` up."""

    refusal: str
    """The message for a value that is out of range."""
    low: int
    high: int
    names: tuple[str, ...] = ()


_MINUTE = _Field(N_("The minute must be from {low} to {high}, not “{text}”."), 0, 59)
_HOUR = _Field(N_("The hour must be from {low} to {high}, not “{text}”."), 0, 23)
_DAY = _Field(N_("The day of the month must be from {low} to {high}, not “{text}”."), 1, 31)
_BEFORE_LAST = _Field(N_("The number after L- must be from {low} to {high}, not “{text}”."), 1, 30)
_MONTH = _Field(N_("The month must be from {low} to {high}, not “{text}”."), 1, 12, MONTHS)
_WEEKDAY = _Field(
    N_("The day of the week must be from {low} to {high}, not “{text}”."),
    0,
    6,
    (WEEKDAYS[6], *WEEKDAYS[:6]),
)


@lru_cache(maxsize=4096)
def read_line(text: str) -> CronLine:
    """Parses a line or an alias. Raises ScheduleError with the field that is wrong."""
    text = " ".join(text.lower().split())
    if text.startswith("@") and text not in ALIASES:
        raise ScheduleError(
            _(
                "“{text}” is not a cron shortcut. Use one of these: {shortcuts}.",
                text=text,
                shortcuts=", ".join(ALIASES),
            )
        )
    fields = ALIASES.get(text, text).split()
    if len(fields) != 5:
        raise ScheduleError(
            _(
                "Cron has five fields (minute, hour, day of the month, month, day of the week), "
                "and this has {number}. Weekdays at 04:00 is “0 4 * * 1-5”.",
                number=len(fields),
            )
        )
    minute, hour, day, month, weekday = fields
    # Quartz writes `?` for the day field that it does not use.
    if day == "?":
        day = "*"
    if weekday == "?":
        weekday = "*"
    minutes = sorted(_values(minute, _MINUTE))
    hours = sorted(_values(hour, _HOUR))
    weekdays, nth_weekdays = _weekdays(weekday)
    month_days, moving_days = _month_days(day)
    return CronLine(
        text=f"{minute} {hour} {day.upper()} {month} {weekday.replace('l', 'L')}",
        times=tuple(time(h, m) for h in hours for m in minutes),
        month_days=month_days,
        moving_days=moving_days,
        months=_values(month, _MONTH),
        weekdays=weekdays,
        nth_weekdays=nth_weekdays,
        either_day=not day.startswith("*") and not weekday.startswith("*"),
        real_clock=minute.startswith("*") or hour.startswith("*"),
    )


def _month_days(text: str) -> tuple[frozenset[int], frozenset[tuple[str, int]]]:
    """Returns the plain dates and the moving days of a day-of-the-month field."""
    moving = set()
    plain_parts = []
    for part in text.split(","):
        if part.startswith("l-"):
            moving.add(("l", _number(part[2:], _BEFORE_LAST)))
        elif part == "lw":
            moving.add(("w", LAST))
        elif part.endswith("w"):
            moving.add(("w", _number(part[:-1], _DAY)))
        else:
            plain_parts.append(part)
    plain: set[int] = set()
    for part in plain_parts:
        if part == "l":
            plain.add(LAST)
        else:
            plain |= _values(part, _DAY)
    return frozenset(plain), frozenset(moving)


def _weekdays(text: str) -> tuple[frozenset[int], frozenset[tuple[int, int]]]:
    """Returns the plain weekdays and the numbered ones of a day-of-the-week field."""
    plain: set[int] = set()
    numbered = set()
    for part in text.split(","):
        if "#" in part:
            name, _hash, nth = part.partition("#")
            if nth not in ("1", "2", "3", "4", "5"):
                raise ScheduleError(
                    _("In “{part}”, the number after # must be from 1 to 5.", part=part)
                )
            numbered.add((int(nth), _our_weekday(_number(name, _WEEKDAY))))
        elif len(part) > 1 and "l" in (part[0], part[-1]):
            # "The last Friday" is written both `L5` and `5L`.
            name = part[1:] if part[0] == "l" else part[:-1]
            numbered.add((LAST, _our_weekday(_number(name, _WEEKDAY))))
        else:
            plain.update(map(_our_weekday, _values(part, _WEEKDAY)))
    return frozenset(plain), frozenset(numbered)


def _values(text: str, field: _Field) -> frozenset[int]:
    """Returns the numbers that a list of values, ranges and steps names, as in `1,10-20/5`."""
    size = field.high - field.low + 1
    found = set()
    for part in text.split(","):
        span, stepped, step = part.partition("/")
        if stepped and not (step.isdecimal() and 1 <= int(step) <= size):
            raise ScheduleError(
                _(
                    "In “{part}”, the step must be from 1 to {most}, because cron starts counting "
                    "again after that.",
                    part=part,
                    most=size,
                )
            )
        start, ranged, end = span.partition("-")
        first = field.low if span == "*" else _number(start, field)
        if ranged:
            last = _number(end, field)
        elif stepped or span == "*":
            last = max(first, field.high)
        else:
            last = first
        # A range may run over the end, as in fri-mon or 22-2.
        if last < first:
            last += size
        numbers = range(first, last + 1, int(step or 1))
        found |= {(number - field.low) % size + field.low for number in numbers}
    return frozenset(found)


def _number(text: str, field: _Field) -> int:
    for number, name in enumerate(field.names, field.low):
        if text in (name.lower(), name[:3].lower()):
            return number
    # Sunday is both 0 and 7.
    high = 7 if field is _WEEKDAY else field.high
    if text.isdecimal() and field.low <= int(text) <= high:
        return int(text)
    raise ScheduleError(_(field.refusal, low=field.low, high=high, text=text))


def _our_weekday(cron_number: int) -> int:
    return (cron_number - 1) % 7
