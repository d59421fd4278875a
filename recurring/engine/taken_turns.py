"""Keeps a to-do that was taken ahead of its time with the member whose turn it uses.

It uses its turn only when its task passes it. Until then, a change can put more or fewer
occurrences before it, and the tick can skip some. Either can make that turn someone else's.
"""

from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain, islice, takewhile

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.changes import recording
from recurring.changes.record import STANDS, Change, Edit
from recurring.engine.claimed import due_of
from recurring.engine.next_run import NextRuns
from recurring.occurrences.cache import read_cache
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.tasks.turns import TURNS_AHEAD, Turns
from recurring.todos import store
from recurring.todos.todo import Todo

OwedTo = dict[datetime, int | None]
"""The id of the member whose turn each taken occurrence uses, by the occurrence's local time."""


class TakenTurns:
    """Watches tasks through a change. Make it before the change, and call `follow` after."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._before = {task: _what_decides_turns(task) for task in tasks if task.turns}
        self._were_owed = set(filter(_is_owed_turns, tasks))

    def follow(self, now: datetime) -> None:
        """Reassigns the open to-dos whose turns the change has made someone else's."""
        owed_by_task = {}
        for task, before in self._before.items():
            # A pause empties the task's cache, so it is asked both before and after.
            is_owed = task in self._were_owed or _is_owed_turns(task)
            if is_owed and _what_decides_turns(task) != before:
                owed_by_task[task.id] = _owed_as_it_stands(task, now)
        reassign_taken(owed_by_task)


def whose_turns_are_owed(turns: Turns, running: Sequence[Occurrence], then: Due) -> OwedTo:
    """Returns whose turn each of the occurrences in `turns.owed` uses.

    The turns go first to the occurrences that are `running` now, and after those to the ones that
    the task has still to come in the state `then`.
    """
    if not turns.owed:
        return {}
    coming = iter(running)
    last_owed = turns.owed[-1]
    if then.pending:
        # In any zone, a local time is within a day of the same time in UTC.
        until = last_owed.replace(tzinfo=UTC) + DAY
        coming = chain(running, Series(then).undropped(then.pending.at - JUST, until))
    sooner = takewhile(lambda each: each.wall < last_owed, islice(coming, TURNS_AHEAD))
    walls = sorted([*(each.wall for each in sooner), *turns.owed])[:TURNS_AHEAD]
    members, _ = turns._replace(owed=()).give_out(walls)
    return {wall: id for wall, id in zip(walls, members, strict=True) if wall in turns.owed}


def reassign_taken(owed_by_task: Mapping[int, OwedTo]) -> None:
    """Gives each open to-do that still owes its turn to the member whose turn that is."""
    if not owed_by_task:
        return
    is_its_run = (Run.task_id == Todo.task_id) & (Run.scheduled_for == Todo.scheduled_for)
    tasks_list = sa.select(Task.list_id).where(Task.id == Todo.task_id).scalar_subquery()
    owing = (
        sa.select(Todo.id, Todo.assignee_id, Run.task_id, Run.wall)
        .join(Run, is_its_run)
        .where(among(Run.task_id, owed_by_task), Run.owes_turn)
        .where(Todo.list_id == tasks_list, Todo.is_open())
        # An import brings no record of who chose the assignee.
        .where(Todo.import_key.is_(None))
    )
    new_assignees = {}
    for id, assignee_id, task_id, wall in session.execute(locked(owing)):
        member_id = owed_by_task[task_id].get(wall) if wall else None
        # One that is anyone's stays so, as when its member has left the list.
        if assignee_id and member_id and member_id != assignee_id:
            new_assignees[id] = member_id
    for id in assigned_by_hand(list(new_assignees)):
        del new_assignees[id]
    # This is not recorded, so that it never looks like a person's choice. Undo comes through here.
    with recording.suspended():
        store.change_each([{"id": id, "assignee_id": each} for id, each in new_assignees.items()])


def _is_owed_turns(task: Task) -> bool:
    return bool(task.turns and task.handled and read_cache(task.handled).owed_turns)


def _what_decides_turns(task: Task) -> Hashable:
    timing = (task.schedule, task.zone, task.state, task.paused_until, task.essential)
    people = (task.turns, task.turn_by, task.personal, task.cover_id)
    return timing, people, task.deleted_at, calendar_of(task)


def _owed_as_it_stands(task: Task, now: datetime) -> OwedTo:
    """Returns whose turns the task's taken occurrences use, if nothing more is changed."""
    schedule = workable(task)
    # An after-done task has nothing that could come before the one that was taken.
    if task.deleted_at or schedule is None or schedule.waits_for_done:
        return {}
    turns = NextRuns.of(task, now).turns_of(task)
    if turns is None:
        return {}
    return whose_turns_are_owed(turns, [], due_of(task, calendar_of(task)))


def assigned_by_hand(todo_ids: Sequence[int]) -> set[int]:
    """Returns those of the to-dos whose assignee someone has changed, unless that was undone."""
    if not todo_ids:
        return set()
    edits = (
        sa.select(Edit)
        .outerjoin(Change, Change.id == Edit.change_id)
        .where(Edit.table_name == Todo.__tablename__, among(Edit.row_id, todo_ids))
        .where(Edit.kind != "added", STANDS)
    )
    return {edit.row_id for edit in session.scalars(edits) if "assignee_id" in edit.fields}
