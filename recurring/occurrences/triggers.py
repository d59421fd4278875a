"""Reads and writes `Task.triggers`, which holds a follower's occurrences. Pure.

A "trigger" is one completion of a leader's to-do, or one end of its run, with the occurrence that
it gives the follower. It is waiting until that occurrence has a record. The column is on the task's
own row, so that the tick and the forecast need no query for it.

Occurrences that fall in one minute, or on one day, are set a second apart. Each then has its own
key, record and to-do. More than 60 run on into the next minutes.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import Occurrence, Place, stored
from recurring.schedule.clock_changes import MINUTE
from recurring.schedule.kinds.after_task import FAILS, AfterTask

WAITING_LIMIT = 1000


class Cause(NamedTuple):
    """What a follower waits for."""

    leader_id: int
    failed: bool


class Trigger(NamedTuple):
    cause: Cause
    todo_id: int | None
    """The leader's to-do, or None for a run."""
    ended: Occurrence
    """When the to-do was done, or the run ended."""
    text_for: datetime
    """The local time of the leader's occurrence, which fills the follower's placeholders."""
    occurrence: Occurrence


def cause_of(schedule: str) -> Cause | None:
    """Returns what a stored schedule waits for, or None if it follows no task."""
    rule = stored(schedule).rule
    if isinstance(rule, AfterTask) and isinstance(rule.leader, int):
        return Cause(rule.leader, rule.outcome == FAILS)
    return None


def write_triggers(triggers: Iterable[Trigger]) -> str | None:
    """Returns the text for `Task.triggers`, or None if there are none."""
    rows = []
    for each in triggers:
        times = (*each.ended, each.text_for, *each.occurrence)
        rows.append([*each.cause, each.todo_id, *(time.isoformat() for time in times)])
    if not rows:
        return None
    return json.dumps(rows, separators=(",", ":"))


@lru_cache(maxsize=256)
def read_triggers(text: str | None) -> tuple[Trigger, ...]:
    """Parses the text that `write_triggers` returned."""
    triggers = []
    for leader_id, failed, todo_id, *times in json.loads(text or "[]"):
        ended_at, ended_wall, text_for, at, wall = map(datetime.fromisoformat, times)
        cause = Cause(leader_id, failed)
        ended = Occurrence(ended_at, ended_wall)
        triggers.append(Trigger(cause, todo_id, ended, text_for, Occurrence(at, wall)))
    return tuple(triggers)


def in_force(text: str | None, schedule: str) -> list[Trigger]:
    """Returns the triggers that this schedule waits for. The others are kept only for Undo."""
    if text is None:
        return []
    cause = cause_of(schedule)
    return [each for each in read_triggers(text) if each.cause == cause]


def triggered(text: str | None, schedule: str) -> tuple[Occurrence, ...]:
    """Returns a follower's occurrences, in order."""
    if text is None:
        return ()
    return tuple(sorted(each.occurrence for each in in_force(text, schedule)))


def trigger_of(occurrence: Occurrence, text: str | None, schedule: str) -> Trigger | None:
    """Returns the trigger that gave an occurrence, even one that a change of zone has moved."""
    for each in in_force(text, schedule):
        if each.occurrence.at == occurrence.at or each.occurrence.wall == occurrence.wall:
            return each
    return None


def spaced(
    triggers: Sequence[Trigger], rule: AfterTask, place: Place, taken: Iterable[Occurrence]
) -> list[Trigger]:
    """Returns the triggers, each with the occurrence that the rule gives it in this place.

    No two share an instant or a local time, with each other or with any that is `taken`. One that
    is already in the right minute keeps its second, since an app may know it by that.
    """
    in_use = {time for each in taken for time in each}
    placed = []
    unplaced = []
    for each in triggers:
        named = rule.following(each.ended, place)
        offset = each.occurrence.wall - named.wall
        kept = _later(named, offset)
        if timedelta() <= offset < MINUTE and in_use.isdisjoint(kept):
            in_use.update(kept)
            placed.append(each._replace(occurrence=kept))
        else:
            unplaced.append((each, named))

    seconds = Counter[Occurrence]()
    for each, named in unplaced:
        free = named
        while not in_use.isdisjoint(free):
            seconds[named] += 1
            free = _later(named, timedelta(seconds=seconds[named]))
        in_use.update(free)
        placed.append(each._replace(occurrence=free))
    return sorted(placed, key=lambda each: each.occurrence)


def _later(each: Occurrence, by: timedelta) -> Occurrence:
    return Occurrence(each.at + by, each.wall + by)
