"""Parses a line's reminder clause, such as "remind me the day before at 7pm and on time"."""

import re
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from parsy import ParseError

from recurring.i18n import _
from recurring.schedule.clock_changes import MINUTE, wall_of
from recurring.schedule.english.grammar import dates, times
from recurring.schedule.english.grammar.basics import EVERY, maybe
from recurring.schedule.english.grammar.how_often import WHICH_DAYS
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.errors import ScheduleError
from recurring.schedule.place import Place
from recurring.schedule.quick_add.asking import opening_request
from recurring.schedule.quick_add.ordinary import has_clock
from recurring.schedule.quick_add.spans import (
    AND,
    MINUTES_IN_A_DAY,
    TIMES,
    WITH_NO_TIME,
    minutes_before,
)
from recurring.schedule.schedule import Schedule

# The noun opens a clause only where it cannot be the title's, as it is in "Send rent reminder".
_NOUN = r"(?:with |and |(?<=[,;] )|(?<=\()|(?<=\d )|(?<=\d[ap]m )|(?<=day ))(?:a )?reminders?"
_REMIND = re.compile(rf"\b(?:(?:and )?remind(?: me| us)?|{_NOUN}) ({TIMES})", re.IGNORECASE)
_A_DAY = dates.DATE | WHICH_DAYS | EVERY
_MORE = re.compile(rf"{AND}({TIMES})", re.IGNORECASE)
_OPENS_A_TIME = re.compile(r",? (?=at |in the |@|[0-9])", re.IGNORECASE)
_IN_HOURS = re.compile(r"(?:hours?|hrs?|[0-9]h|min\w*) \w+(?: advance)?$", re.IGNORECASE)
# This many occurrences are enough to show whether a schedule has several times of day.
_LOOKED_AT = 14


class Ahead(NamedTuple):
    """How long before a to-do is due one reminder comes."""

    minutes: int
    at: time | None = None
    """The reminder's own time of day. With one, `minutes` is a whole number of days."""


class Clause(NamedTuple):
    """One "remind me …": where it stands in the line, and the reminders that it asks for."""

    start: int
    end: int
    aheads: list[Ahead]


def clauses_in(text: str) -> list[Clause]:
    found = _REMIND.finditer(text)
    return [_clause(text, each) for each in found if not _is_the_schedule(text, each)]


def _is_the_schedule(text: str, found: re.Match[str]) -> bool:
    """Returns whether it is an offset, as in "Remind me 2 days before the 1st to pay rent"."""
    opens_the_line = bool(opening_request(text[: found.start(1)]))
    is_the_noun = "reminder" in found[0].lower()
    if not (opens_the_line or is_the_noun) or not found[1].lower().endswith("before"):
        return False
    try:
        return bool(_A_DAY(tokenize(text[found.end() :]), 0).status)
    except ScheduleError:
        return True


def minutes_of(clauses: list[Clause], schedule: Schedule, place: Place, now: datetime) -> list[int]:
    """Returns each reminder as the minutes before the schedule's to-dos are due."""
    found = []
    for clause in clauses:
        for ahead in clause.aheads:
            minutes = ahead.minutes
            if ahead.at is not None:
                due = datetime.combine(now, _time_due(schedule, place, now))
                minutes += (due - datetime.combine(now, ahead.at)) // MINUTE
            found.append(minutes)
    return found


def _clause(text: str, first: re.Match[str]) -> Clause:
    """Reads the clause that `first` opens, with any further reminders that follow it."""
    aheads: list[Ahead] = []
    end = first.end()
    found: re.Match[str] | None = first
    while found:
        *others, last = minutes_before(found[1]) or [0]
        aheads += [Ahead(minutes) for minutes in others]
        end = found.end()
        # Only whole days can be followed by a time, as in "the day before at 7pm".
        times_of_day: tuple[time, ...] = ()
        if last and last % MINUTES_IN_A_DAY == 0 and not _IN_HOURS.search(found[1]):
            times_of_day, end = _times_at(text, end)
        if times_of_day:
            aheads += [Ahead(last, at) for at in times_of_day]
        else:
            aheads.append(Ahead(last))
        found = _MORE.match(text, end)
    return Clause(first.start(), end, aheads)


def _times_at(text: str, start: int) -> tuple[tuple[time, ...], int]:
    """Returns the reminder's times of day that stand at `start`, if any do, and where they end."""
    opening = _OPENS_A_TIME.match(text, start)
    if not opening:
        return (), start
    if text[start] == "," and not has_clock(tokenize(text[:start])):
        # A time after a comma is the to-do's due time, unless the line has already given one.
        return (), start
    tokens = tokenize(text[opening.end() :])
    try:
        said, rest = times.TIMES.parse_partial(tokens)
    except ParseError:
        return (), start
    last_taken = tokens[len(tokens) - len(rest) - 1]
    end = opening.end() + last_taken.end
    # A time with a date after it, or a range of times, belongs to the schedule.
    is_of_a_day = (maybe("on") >> dates.DATE)(rest, 0).status
    if is_of_a_day or "-" in text[start : end + 1]:
        return (), start
    return times.times_meant(said), end


def _time_due(schedule: Schedule, place: Place, now: datetime) -> time:
    """Returns the time of day that reminders count from. Raises ScheduleError if it varies."""
    if schedule.rule.whole_day:
        return WITH_NO_TIME
    coming = list(islice(schedule.upcoming(now, place), _LOOKED_AT))
    drifts = schedule.rule.keeps_instant and not schedule.is_once
    if drifts or len({each.wall.time() for each in coming}) > 1:
        raise ScheduleError(
            _(
                "It’s due at several times of day, so the reminder can’t have a time of its own. "
                "Write it like “remind me 1 day before”."
            )
        )
    return wall_of(coming[0].at, place.zone).time()
