"""Stable identifiers for occurrences, used by the plan, CalDAV, the feed and the iCalendar export.

An occurrence has its key while it is only forecast, and its to-do keeps that key permanently.

- `task-7-20260309`: a whole-day occurrence of task 7.
- `task-7-20260309T0730`: an occurrence at a local time.
- `task-7-20260309T0730Z`: an occurrence at a UTC instant.
- `task-7-20260309T073001`: a follower's second occurrence in that minute, or on that day.
- `todo-12`: to-do 12, which has no occurrence key.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.schedule import Occurrence, Schedule, stored

_KEY = re.compile(r"todo-([0-9]{1,18})|task-([0-9]{1,18})-([0-9]{8})(T(?:[0-9]{2}){2,3}Z?)?")


class ParsedKey(NamedTuple):
    """What a key names: either a to-do, or a task and the time of one of its occurrences."""

    todo_id: int | None = None
    task_id: int | None = None
    named: datetime | None = None


def identity(schedule: Schedule, each: Occurrence) -> date | datetime:
    """Returns the part of an occurrence that a change of time zone leaves alone.

    That is its instant if its rule follows elapsed time or the real clock, its date if it is a
    whole day, and otherwise its local time.
    """
    rule = schedule.rule
    # A follower's occurrences can share a minute or a day, and then differ by their seconds.
    if each.wall.second and schedule.is_undated:
        return each.at if rule.keeps_instant else each.wall
    if rule.keeps_instant or rule.follows_real_clock:
        return minute_of(each.at)
    # A quota's second occurrence of a day is a minute after its first, as is a follower's 61st.
    can_recur_in_a_day = schedule.is_quota or schedule.is_undated
    if rule.whole_day and not (can_recur_in_a_day and each.wall.time() != time()):
        return each.wall.date()
    return each.wall


def occurrence_key(task_id: int, schedule: str, each: Occurrence) -> str:
    """Returns an occurrence's identity as text, such as `task-7-20260309T0730`."""
    return key_from(task_id, _written(schedule, each))


def key_from(task_id: int, written: str) -> str:
    """Returns the key of a task's occurrence, given its date or time part: `20260309T0730`."""
    return f"task-{task_id}-{written}"


def written_in(key: str) -> str:
    """Returns the date or time part of an occurrence's key."""
    return key.rpartition("-")[2]


def parse_key(key: str) -> ParsedKey | None:
    """Returns what a key names, or None if it is invalid."""
    found = _KEY.fullmatch(key)
    if found is None:
        return None
    todo_id, task_id, day, hour = found.groups()
    if todo_id:
        return ParsedKey(todo_id=int(todo_id))
    try:
        named = datetime.fromisoformat(day + (hour or ""))
    except ValueError:
        return None
    if not 1970 < named.year < 2199:
        return None
    return ParsedKey(task_id=int(task_id), named=named)


def is_of_an_occurrence(key: str) -> bool:
    return key.startswith("task-")


def is_of_a_whole_day(key: str) -> bool:
    return "T" not in key


class Handled:
    """A set of handled occurrences. Membership compares `identity`, so it survives a new zone."""

    def __init__(self, schedule: Schedule, recorded: Iterable[Occurrence]) -> None:
        occurrences = list(recorded)
        self._schedule = schedule
        self._identities = {identity(schedule, each) for each in occurrences}
        self.instants = {each.at for each in occurrences}

    def __contains__(self, each: Occurrence) -> bool:
        return identity(self._schedule, each) in self._identities

    def at_a_free_instant(self, each: Occurrence) -> Occurrence:
        """Returns the occurrence, delayed a second at a time until no handled one has its instant.

        A task can have only one run for each instant, and travel can cause a clash. For example,
        20:00 in Singapore is the same instant as an 08:00 that was already handled in New York.
        """
        while each.at in self.instants:
            each = each._replace(at=each.at + timedelta(seconds=1))
        return each


@lru_cache(maxsize=8192)
def _written(schedule: str, each: Occurrence) -> str:
    """Returns the date or time part of an occurrence's key."""
    known_by = identity(stored(schedule), each)
    if not isinstance(known_by, datetime):
        return f"{known_by:%Y%m%d}"
    written = f"{known_by:%Y%m%dT%H%M}"
    if known_by.second and stored(schedule).is_undated:
        written += f"{known_by:%S}"
    if known_by.tzinfo:
        return f"{written}Z"
    return written
