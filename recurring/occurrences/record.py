"""An occurrence's "record": the row in the log of runs that marks it as handled.

The tick skips any occurrence that has a record. Only the record says whether the occurrence was
taken or skipped ahead of its time. The occurrence's to-do is the one with the same task and
`scheduled_for`, and `moving.py` moves the two together.

A taken occurrence is assigned to a member at once, but the task's turns advance only when the task
reaches that occurrence. Until then the record "owes its turn".
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Protocol

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.schedule import JUST, Occurrence, Place, Schedule
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.run import Run
from recurring.tasks.task import Task

# The same local time is never further apart than this in two zones.
ZONES_APART = timedelta(days=2)


class HasOwner(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def user_id(self) -> int: ...


class Record(NamedTuple):
    """The columns of a run that say which occurrence it is, and how it was handled."""

    run_id: int
    occurrence: Occurrence
    whole_day: bool | None
    seen: datetime
    ahead: bool
    """Whether the occurrence was handled before its time."""
    skipped: bool
    created_at: datetime
    owes_turn: bool

    @classmethod
    def of(cls, run_id: int, run: Mapping[Any, Any]) -> "Record":
        """Builds a record from a run's columns, whether or not the run has been saved."""
        at = run["due_at"]
        wall = run["wall"] or at.replace(tzinfo=None)
        return cls(
            run_id=run_id,
            occurrence=Occurrence(at, wall),
            whole_day=run.get("whole_day"),
            seen=run["seen"] or wall,
            ahead=run["ahead"],
            skipped=run["reason"] == "by_owner",
            created_at=run["created_at"],
            owes_turn=bool(run.get("owes_turn")),
        )

    def moved_to(self, occurrence: Occurrence | None, whole_day: bool | None) -> "Record | None":
        if occurrence is None:
            return None
        return self._replace(occurrence=occurrence, whole_day=whole_day)


def run_values(
    calendar: Calendar,
    task: HasOwner,
    each: Occurrence,
    whole_day: bool,
    status: str,
    now: datetime,
) -> dict[str, Any]:
    """Returns the columns of an occurrence's new record."""
    seen = calendar.seen(each, whole_day)
    ran_at = now if status == "succeeded" else None
    is_ahead = each.at > now
    return {
        "task_id": task.id,
        "user_id": task.user_id,
        "scheduled_for": each.at,
        "due_at": each.at,
        "wall": each.wall,
        "seen": None if seen == each.wall else seen,
        "through": None,
        "seen_through": None,
        "text_for": None,
        "ahead": is_ahead,
        "whole_day": whole_day if is_ahead else None,
        "status": status,
        "reason": None,
        "created_at": now,
        "started_at": ran_at,
        "ended_at": ran_at,
    }


def records_since(
    task_ids: Collection[int], since: datetime, with_turns: Collection[int] = ()
) -> defaultdict[int, list[Record]]:
    """Returns each task's records from `since` on, by task id.

    For the task ids in `with_turns`, older records that still owe their turn are included too.
    """
    found = defaultdict[int, list[Record]](list)
    columns = (Run.due_at, Run.wall, Run.whole_day, Run.seen, Run.ahead, Run.reason, Run.created_at)
    query = sa.select(Run.task_id, Run.id, Run.owes_turn, *columns)
    wanted = (
        (task_ids, Run.scheduled_for >= since),
        (with_turns, Run.owes_turn & (Run.scheduled_for < since)),
    )
    for ids, condition in wanted:
        if not ids:
            continue
        for run in session.execute(query.where(among(Run.task_id, ids), condition)).mappings():
            found[run["task_id"]].append(Record.of(run["id"], run))
    return found


def owed_turns(records: Iterable[Record], schedule: Schedule, place: Place) -> tuple[datetime, ...]:
    """Returns the local times, in order, of the records that have yet to use their turn."""
    walls = []
    for record in records:
        if not record.owes_turn:
            continue
        # A skipped occurrence that is no longer in the schedule does not use up anyone's turn.
        if record.skipped and not _is_named(record.occurrence, schedule, place):
            continue
        walls.append(record.occurrence.wall)
    return tuple(sorted(walls))


def owed_turns_by_task(task_ids: Collection[int]) -> defaultdict[int, tuple[datetime, ...]]:
    """Returns, for an export, the local times of each task's records that owe their turn."""
    found = defaultdict[int, tuple[datetime, ...]](tuple)
    with_turns = sa.select(Task.id).where(among(Task.id, task_ids), Task.turns.is_not(None))
    owing = sa.select(Run.task_id, Run.wall).where(Run.task_id.in_(with_turns), Run.owes_turn)
    for task_id, wall in session.execute(owing.order_by(Run.wall)):
        if wall:
            found[task_id] += (wall,)
    return found


def note_turns_used(walls_by_task: Mapping[int, Collection[datetime]]) -> None:
    """Notes that the occurrences at these local times have now used their turns."""
    if not walls_by_task:
        return
    owing = sa.select(Run.id, Run.task_id, Run.wall)
    owing = owing.where(among(Run.task_id, walls_by_task), Run.owes_turn)
    ids = [id for id, task_id, wall in session.execute(owing) if wall in walls_by_task[task_id]]
    recording.watch(Run, ids, ["owes_turn"])
    bulk.update(Run, [{"id": id, "owes_turn": False} for id in ids])


def _is_named(each: Occurrence, schedule: Schedule, place: Place) -> bool:
    if schedule.waits_for_done or schedule.is_undated:
        return True
    named = next(schedule.after(each.at.replace(second=0) - JUST, place), None)
    return named is not None and named.wall == each.wall
