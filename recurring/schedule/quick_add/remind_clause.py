"""A line's "remind me the day before at 7pm and on time"."""

import re
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from parsy import ParseError

from recurring.schedule.clock_changes import MINUTE, wall_of
from recurring.schedule.english import dates, times
from recurring.schedule.english.basics import maybe
from recurring.schedule.english.tokens import tokenize
from recurring.schedule.errors import ScheduleError
from recurring.schedule.place import Place
from recurring.schedule.quick_add.ordinary import has_clock
from recurring.schedule.quick_add.spans import AND, TIMES, WITH_NO_TIME, minutes_before
from recurring.schedule.schedule import Schedule

_REMIND = re.compile(
    rf"\b(?:and )?(?:remind(?: me| us)?|(?:with )?(?:a )?reminders?) ({TIMES})", re.IGNORECASE
)
_MORE = re.compile(rf"{AND}({TIMES})", re.IGNORECASE)
_OPENS_A_TIME = re.compile(r",? (?=at |in the |@|[0-9])", re.IGNORECASE)
_IN_HOURS = re.compile(r"(?:hours?|hrs?|[0-9]h|min\w*) \w+(?: advance)?$", re.IGNORECASE)
# Enough to show a schedule that has several times of day.
_LOOKED_AT = 14


class Ahead(NamedTuple):
    minutes: int
    at: time | None = None
    """With this, `minutes` are whole days."""


class Clause(NamedTuple):
    start: int
    end: int
    aheads: list[Ahead]


def clauses_in(text: str) -> list[Clause]:
    return [_clause(text, found) for found in _REMIND.finditer(text)]


def minutes_of(clauses: list[Clause], schedule: Schedule, place: Place, now: datetime) -> list[int]:
    def minutes(ahead: Ahead) -> int:
        if ahead.at is None:
            return ahead.minutes
        due, at = (datetime.combine(now, each) for each in (_hour(schedule, place, now), ahead.at))
        return ahead.minutes + (due - at) // MINUTE

    return [minutes(each) for clause in clauses for each in clause.aheads]


def _clause(text: str, first: re.Match[str]) -> Clause:
    found: re.Match[str] | None = first
    aheads, end = list[Ahead](), first.end()
    while found:
        *others, last = minutes_before(found[1]) or [0]
        is_days = last and not last % 1440 and not _IN_HOURS.search(found[1])
        hours, end = _times_at(text, found.end()) if is_days else ((), found.end())
        aheads += [*map(Ahead, others), *(Ahead(last, each) for each in hours or [None])]
        found = _MORE.match(text, end)
    return Clause(first.start(), end, aheads)


def _times_at(text: str, start: int) -> tuple[tuple[time, ...], int]:
    """The times of day that stand there, if any, and where they end."""
    if not (opening := _OPENS_A_TIME.match(text, start)):
        return (), start
    if text[start] == "," and not has_clock(tokenize(text[:start])):
        # It is the only time that the to-do has.
        return (), start
    tokens = tokenize(text[opening.end() :])
    try:
        said, rest = times.TIMES.parse_partial(tokens)
    except ParseError:
        return (), start
    end = opening.end() + tokens[-len(rest) - 1].end
    is_of_a_day = (maybe("on") >> dates.DATE)(rest, 0).status
    if is_of_a_day or "-" in text[start : end + 1]:
        return (), start
    return times.times_meant(said), end


def _hour(schedule: Schedule, place: Place, now: datetime) -> time:
    if schedule.rule.whole_day:
        return WITH_NO_TIME
    coming = list(islice(schedule.upcoming(now, place), _LOOKED_AT))
    drifts = schedule.rule.keeps_instant and not schedule.is_once
    if drifts or len({each.wall.time() for each in coming}) > 1:
        raise ScheduleError(
            "It is due at several times of day, so say only how long before to remind you."
        )
    return wall_of(coming[0].at, place.zone).time()
