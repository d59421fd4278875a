"""Keeps a to-do that was taken ahead of its time with the member whose turn it uses.

It uses its turn only when its task passes it. Until then, a change can put more or fewer
occurrences before it, and so make that turn someone else's.
"""

from collections.abc import Hashable, Sequence
from datetime import datetime
from itertools import islice, takewhile

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.changes import recording
from recurring.changes.record import STANDS, Change, Edit
from recurring.engine.next_run import NextRuns
from recurring.forecast.forecast import TURNS_AHEAD, Forecast
from recurring.occurrences.cache import read_cache
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo


class TakenTurns:
    """Watches tasks through a change. Make it before the change, and call `follow` after."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._before = {task: _what_decides_turns(task) for task in tasks if task.turns}
        self._were_owed = set(filter(_is_owed_turns, tasks))

    def follow(self, now: datetime) -> None:
        """Reassigns the open to-dos whose turns the change has made someone else's."""
        for task, before in self._before.items():
            # A pause empties the task's cache, so it is asked both before and after.
            is_owed = task in self._were_owed or _is_owed_turns(task)
            if is_owed and _what_decides_turns(task) != before:
                _reassign(task, now)


def _is_owed_turns(task: Task) -> bool:
    return bool(task.turns and task.handled and read_cache(task.handled).owed_turns)


def _what_decides_turns(task: Task) -> Hashable:
    timing = (task.schedule, task.zone, task.state, task.paused_until, task.essential)
    return timing, task.turns, task.turn_by, task.deleted_at, calendar_of(task)


def _reassign(task: Task, now: datetime) -> None:
    members = _whose_turns_are_owed(task, now)
    if not members:
        return
    is_its_run = (Run.task_id == Todo.task_id) & (Run.scheduled_for == Todo.scheduled_for)
    owing = (
        sa.select(Todo.id, Todo.assignee_id, Run.wall)
        .join(Run, is_its_run)
        .where(Todo.task_id == task.id, Todo.list_id == task.list_id, Todo.is_open(), Run.owes_turn)
        # An import brings no record of who chose the assignee.
        .where(Todo.import_key.is_(None))
    )
    new_assignees = {}
    for id, assignee_id, wall in session.execute(locked(owing)):
        member_id = members.get(wall) if wall else None
        # One that is anyone's stays so, as when its member has left the list.
        if assignee_id and member_id and member_id != assignee_id:
            new_assignees[id] = member_id
    for id in _assigned_by_hand(list(new_assignees)):
        del new_assignees[id]
    # This is not recorded, so that it never looks like a person's choice. Undo comes through here.
    with recording.suspended():
        store.change_each([{"id": id, "assignee_id": each} for id, each in new_assignees.items()])


def _whose_turns_are_owed(task: Task, now: datetime) -> dict[datetime, int | None]:
    """Returns whose turn each occurrence is, by its local time, up to the last that owes one."""
    schedule = workable(task)
    # An after-done task has nothing that could come before the one that was taken.
    if task.deleted_at or schedule is None or schedule.waits_for_done:
        return {}
    turns = NextRuns.of(task, now).turns_of(task)
    if not (turns and turns.owed):
        return {}
    last_owed = turns.owed[-1]
    coming = (each.occurrence.wall for each in Forecast.if_kept_up(task, now))
    sooner = takewhile(lambda wall: wall < last_owed, islice(coming, TURNS_AHEAD))
    walls = sorted([*sooner, *turns.owed])[:TURNS_AHEAD]
    members, _ = turns._replace(owed=()).give_out(walls)
    return dict(zip(walls, members, strict=True))


def _assigned_by_hand(todo_ids: Sequence[int]) -> set[int]:
    """Returns those of the to-dos whose assignee someone has changed, unless that was undone."""
    if not todo_ids:
        return set()
    edits = (
        sa.select(Edit)
        .outerjoin(Change, Change.id == Edit.change_id)
        .where(Edit.table_name == Todo.__tablename__, bulk.among(Edit.row_id, todo_ids))
        .where(Edit.kind != "added", STANDS)
    )
    return {edit.row_id for edit in session.scalars(edits) if "assignee_id" in edit.fields}
