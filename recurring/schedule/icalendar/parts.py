"""The text of an RFC 5545 rule, taken apart: its NAME=VALUE parts, its start and its exceptions."""

import re
from datetime import UTC, datetime, time
from typing import NamedTuple

from recurring.i18n import _
from recurring.schedule.clock_changes import resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.place import Place, zone_named

EXAMPLE = "RRULE:FREQ=WEEKLY;BYDAY=MO,TH"


class Stamp(NamedTuple):
    """The value of a DTSTART, an UNTIL or an EXDATE."""

    wall: datetime
    timed: bool
    """Whether it gave a time of day, and not only a date."""
    zone: str | None

    def seen_from(self, place: Place) -> datetime:
        """Returns its local time in `place`. A date, or a time with no zone, stays as it is."""
        if not (self.zone and self.timed):
            return self.wall
        instant = resolve(self.wall, zone_named(self.zone))
        return wall_of(instant, place.zone)


class Parts:
    """A rule's NAME=VALUE parts.

    Reading a part removes it from `left`, so what is left at the end was not understood.
    """

    def __init__(self, text: str) -> None:
        self.left: dict[str, str] = {}
        for part in text.upper().split(";"):
            if not part:
                continue
            name, _equals, value = part.partition("=")
            if name in self.left:
                raise ScheduleError(_("The rule gives one of its parts twice."))
            self.left[name] = value

    def numbers(self, name: str, low: int, high: int) -> tuple[int, ...]:
        """Takes a part that lists numbers, and returns them in order."""
        numbers = set()
        for value in self._take(name):
            is_in_range = re.fullmatch(r"[-+]?[0-9]+", value) and low <= int(value) <= high
            # Where negative numbers count from the end, there is no 0th.
            if not is_in_range or (low < 0 and int(value) == 0):
                raise ScheduleError(
                    _(
                        "{part} must be from {low} to {high}, not “{value}”.",
                        part=name,
                        low=low,
                        high=high,
                        value=value,
                    )
                )
            numbers.add(int(value))
        return tuple(sorted(numbers))

    def number(self, name: str, high: int) -> int | None:
        """Takes a part that is one positive number, and returns that, or None if it is absent."""
        numbers = self.numbers(name, 1, high)
        if not numbers:
            return None
        if len(numbers) > 1:
            raise ScheduleError(_("{part} takes one number.", part=name))
        return numbers[0]

    def weekdays(self, name: str) -> tuple[tuple[int, int], ...]:
        """Takes a part that lists days, and returns (nth, weekday) pairs. An nth of 0 is any."""
        days = set()
        for value in self._take(name):
            found = re.fullmatch(rf"([-+]?[1-9][0-9]?)?({'|'.join(DAY_CODES)})", value)
            if not found:
                raise ScheduleError(
                    _("{part} takes days such as MO or 2FR, not “{value}”.", part=name, value=value)
                )
            nth, code = found.groups(default="0")
            days.add((int(nth), DAY_CODES.index(code)))
        return tuple(sorted(days))

    def _take(self, name: str) -> list[str]:
        if name not in self.left:
            return []
        return self.left.pop(name).split(",")


def read_lines(text: str) -> tuple[Parts, Stamp | None, list[Stamp], str | None]:
    """Returns the RRULE's parts, the DTSTART, the EXDATEs, and the zone of a final "in … time"."""
    zone = None
    with_zone = re.match(r"(?s)(.*) in (\S+) time$", text)
    if with_zone:
        text, zone = with_zone.groups()
    # Lines are split at spaces, which would garble a zone such as "Eastern Standard Time". Looking
    # it up first refuses it by its whole name.
    spaced_zone = re.search(r"TZID=([^:;]* [^:;]*)[:;]", text, re.IGNORECASE)
    if spaced_zone:
        zone_named(spaced_zone[1])

    rules = []
    starts = []
    excepted = []
    for line in text.split():
        if ":" not in line:
            line = f"RRULE:{line}"
        head, _colon, value = line.partition(":")
        name, *parameters = head.split(";")
        tzid = _tzid(parameters)
        if name.upper() == "RRULE":
            rules.append(value)
        elif name.upper() == "DTSTART":
            starts.append(read_stamp(value, tzid))
        elif name.upper() == "EXDATE":
            excepted += [read_stamp(each, tzid) for each in value.split(",")]
        else:
            raise ScheduleError(
                _("“{name}” is not understood: only RRULE, DTSTART and EXDATE are.", name=name)
            )
    if len(rules) != 1 or len(starts) > 1:
        raise ScheduleError(
            _("Give one RRULE with no spaces in it, as in {example}.", example=EXAMPLE)
        )
    start = starts[0] if starts else None
    return Parts(rules[0]), start, excepted, zone


def _tzid(parameters: list[str]) -> str | None:
    for parameter in parameters:
        if parameter.upper().startswith("TZID="):
            return parameter[len("TZID=") :].strip('"')
    return None


def read_stamp(text: str, tzid: str | None) -> Stamp:
    """Reads a date, or a date and time to the minute. One past the horizon is moved back to it."""
    text = text.upper()
    refusal = ScheduleError(
        _("“{text}” is not a date like 20260309 or 20260309T073000.", text=text)
    )
    if not re.fullmatch(r"[0-9]{8}(T[0-9]{6}Z?)?", text):
        raise refusal
    try:
        found = datetime.fromisoformat(text)
    except ValueError:
        raise refusal from None
    if found.year < EARLIEST.year:
        raise refusal
    wall = min(found.replace(tzinfo=None, second=0), datetime.combine(HORIZON, time()))
    zone = "UTC" if found.tzinfo == UTC else tzid
    return Stamp(wall, timed="T" in text, zone=zone)
