"""What an occurrence is known by: to the plan, to other apps, and to the feed. Pure.

An occurrence has its key while it is only forecast, and its to-do keeps that key for good.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from recurring.clock import minute_of
from recurring.schedule import Occurrence, Schedule, stored

_KEY = re.compile(r"todo-([0-9]{1,18})|task-([0-9]{1,18})-([0-9]{8})(T[0-9]{4}Z?)?")


def identity(schedule: Schedule, each: Occurrence) -> date | datetime:
    """Returns the part of an occurrence that a change of time zone leaves alone.

    That is its instant if its rule follows elapsed time or the real clock, its date if it is a
    whole day, and otherwise its local time.
    """
    rule = schedule.rule
    if rule.keeps_instant or rule.follows_real_clock:
        return minute_of(each.at)
    if rule.whole_day:
        return each.wall.date()
    return each.wall


def occurrence_key(task_id: int, schedule: str, each: Occurrence) -> str:
    """Returns an occurrence's identity as text, such as `task-7-20260309T0730`."""
    return f"task-{task_id}-{_written(schedule, each)}"


def ids_in(key: str) -> tuple[int | None, int | None, datetime | None] | None:
    """Returns the to-do that a key names, or else its task and time. None if it is not ours."""
    found = _KEY.fullmatch(key)
    if found is None:
        return None
    todo_id, task_id, day, hour = found.groups()
    if todo_id:
        return int(todo_id), None, None
    try:
        named = datetime.fromisoformat(day + (hour or ""))
    except ValueError:
        return None
    if not 1970 < named.year < 2199:
        return None
    return None, int(task_id), named


def is_of_an_occurrence(key: str) -> bool:
    return key.startswith("task-")


def is_of_a_whole_day(key: str) -> bool:
    return "T" not in key


class Handled:
    """A set of occurrences that have a record, which are told apart by their identity."""

    def __init__(self, schedule: Schedule, recorded: Iterable[Occurrence]) -> None:
        occurrences = list(recorded)
        self._schedule = schedule
        self._identities = {identity(schedule, each) for each in occurrences}
        self.instants = {each.at for each in occurrences}

    def __contains__(self, each: Occurrence) -> bool:
        return identity(self._schedule, each) in self._identities

    def at_a_free_instant(self, each: Occurrence) -> Occurrence:
        """Returns the occurrence, moved on by a second if another has its instant.

        A task has one record for each instant, and 20:00 in Singapore is the instant of an 08:00
        that was handled in New York.
        """
        while each.at in self.instants:
            each = each._replace(at=each.at + timedelta(seconds=1))
        return each


@lru_cache(maxsize=8192)
def _written(schedule: str, each: Occurrence) -> str:
    known_by = identity(stored(schedule), each)
    if not isinstance(known_by, datetime):
        return f"{known_by:%Y%m%d}"
    if known_by.tzinfo:
        return f"{known_by:%Y%m%dT%H%M}Z"
    return f"{known_by:%Y%m%dT%H%M}"
