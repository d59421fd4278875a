"""The text of an RFC 5545 rule, taken apart: its NAME=VALUE parts, its start and its exceptions."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time
from typing import NamedTuple

from recurring.schedule.clock_changes import resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.place import Place, zone_named

EXAMPLE = "RRULE:FREQ=WEEKLY;BYDAY=MO,TH"


class Stamp(NamedTuple):
    wall: datetime
    timed: bool
    zone: str | None

    def seen_from(self, place: Place) -> datetime:
        if not (self.zone and self.timed):
            return self.wall
        return wall_of(resolve(self.wall, zone_named(self.zone)), place.zone)


class Parts:
    """A rule's NAME=VALUE parts. One that is never taken refuses the rule."""

    def __init__(self, text: str) -> None:
        pairs = [part.partition("=")[::2] for part in text.upper().split(";") if part]
        self.left = dict(pairs)
        if len(self.left) < len(pairs):
            raise ScheduleError("The rule gives one of its parts twice.")

    def numbers(self, name: str, low: int, high: int) -> tuple[int, ...]:
        found = self.left.pop(name).split(",") if name in self.left else []
        for each in found:
            if not (re.fullmatch(r"[-+]?[0-9]+", each) and low <= int(each) <= high) or (
                low < 0 and int(each) == 0
            ):
                raise ScheduleError(f"{name} must be from {low} to {high}, not “{each}”.")
        return tuple(sorted(set(map(int, found))))

    def number(self, name: str, high: int) -> int | None:
        found = self.numbers(name, 1, high)
        if len(found) > 1:
            raise ScheduleError(f"{name} takes one number.")
        return found[0] if found else None

    def weekdays(self, name: str) -> tuple[tuple[int, int], ...]:
        days = set()
        for each in self.left.pop(name).split(",") if name in self.left else []:
            found = re.fullmatch(rf"([-+]?[1-9][0-9]?)?({'|'.join(DAY_CODES)})", each)
            if not found:
                raise ScheduleError(f"{name} takes days such as MO or 2FR, not “{each}”.")
            days.add((int(found[1] or 0), DAY_CODES.index(found[2])))
        return tuple(sorted(days))


def read_lines(text: str) -> tuple[Parts, Stamp | None, list[Stamp], str | None]:
    text, zone = (re.findall(r"(?s)^(.*) in (\S+) time$", text) or [(text, None)])[0]
    if spaced := re.search(r"TZID=([^:;]* [^:;]*)[:;]", text, re.IGNORECASE):
        zone_named(spaced[1])
    rules, starts, excepted = [], [], []
    for line in text.split():
        head, _, value = line.partition(":") if ":" in line else ("RRULE", "", line)
        name, *parameters = head.split(";")
        tzid = next((p[5:].strip('"') for p in parameters if p.upper().startswith("TZID=")), None)
        if name.upper() == "RRULE":
            rules.append(value)
        elif name.upper() == "DTSTART":
            starts.append(read_stamp(value, tzid))
        elif name.upper() == "EXDATE":
            excepted += [read_stamp(each, tzid) for each in value.split(",")]
        else:
            raise ScheduleError(f"“{name}” is not understood: only RRULE, DTSTART and EXDATE are.")
    if len(rules) != 1 or len(starts) > 1:
        raise ScheduleError(f"Give one RRULE with no spaces in it, as in {EXAMPLE}.")
    return Parts(rules[0]), starts[0] if starts else None, excepted, zone


def read_stamp(text: str, tzid: str | None) -> Stamp:
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{8}(T[0-9]{6}Z?)?", text := text.upper()):
            found = datetime.fromisoformat(text)
            wall = found.replace(tzinfo=None, second=0)
            if wall.year >= EARLIEST.year:
                wall = min(wall, datetime.combine(HORIZON, time()))
                return Stamp(wall, "T" in text, "UTC" if found.tzinfo == UTC else tzid)
    raise ScheduleError(f"“{text}” is not a date like 20260309 or 20260309T073000.")
