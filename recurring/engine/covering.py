"""Passes an open to-do to its task's cover and back, where no other can come until it is closed.

Without this, plants that were left unwatered before a vacation would never reach the sitter.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.accounts.whereabouts import is_absent
from recurring.engine.claimed import Claimed
from recurring.schedule import stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.roster import Roster, roster_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo


class Covering(NamedTuple):
    """How a task's cover stands on one day."""

    roster: Roster
    list_id: int | None
    today: date
    has_ended: bool
    """Whether the cover had its to-dos when it was last looked at, and has gone."""

    def reaches(self, todo: sa.Row[*tuple[Any, ...]]) -> bool:
        """Says whether an open to-do is due, and is still in its task's list."""
        is_due = todo.flexible or todo.due_date is None or todo.due_date <= self.today
        return bool(is_due and todo.list_id == self.list_id)

    def assignee_after(self, assignee_id: int | None) -> int | None:
        roster = self.roster
        if self.has_ended and assignee_id == roster.cover_id:
            return min(roster.member_ids) if len(roster.member_ids) == 1 else None
        if self.has_ended or not roster.is_covered(self.today):
            return assignee_id
        # One that was given to someone who is here stays theirs.
        if assignee_id is None or assignee_id in roster.member_ids:
            return roster.cover_id
        is_away = is_absent(roster.calendar, assignee_id, self.today)
        return roster.cover_id if is_away else assignee_id


def is_held_up_by_its_todo(task: Task | Claimed) -> bool:
    return task.if_open == "wait" or stored(task.schedule).waits_for_done


def covering_of(task: Task | Claimed, roster: Roster | None, now: datetime) -> Covering | None:
    """Returns how a task's cover stands, or None if its open to-dos stay whose they are."""
    if not (roster and roster.cover_id and is_held_up_by_its_todo(task)):
        return None
    today = roster.place.day_of(now)
    last_seen = roster.place.day_of(min(task.wake_at or now, now)) - DAY
    has_ended = roster.is_covered(last_seen) and is_absent(roster.calendar, roster.cover_id, today)
    if not (has_ended or roster.is_covered(today)):
        return None
    return Covering(roster, task.list_id, today, has_ended)


@contextmanager
def passing_at_once(tasks: Sequence[Task], now: datetime) -> Iterator[None]:
    """Passes open to-dos on or back, where the block changes who covers these tasks today."""
    before = _in_force(tasks, now)
    yield
    after = _in_force(tasks, now)
    unchanged = {
        id
        for id in before.keys() & after.keys()
        if before[id].roster.cover_id == after[id].roster.cover_id
    }
    pass_open_todos({id: before[id]._replace(has_ended=True) for id in before.keys() - unchanged})
    pass_open_todos({id: after[id] for id in after.keys() - unchanged})


def _in_force(tasks: Sequence[Task], now: datetime) -> dict[int, Covering]:
    """Returns the covering of each task whose cover has its open to-dos today."""
    found = {}
    for task in tasks:
        if task.cover_id and task.state == "active" and workable(task):
            covering = covering_of(task, roster_of(task, calendar_of(task)), now)
            if covering and not covering.has_ended:
                found[task.id] = covering
    return found


def open_todos_query(task_ids: Collection[int]) -> sa.Select[*tuple[Any, ...]]:
    """Returns a query for these tasks' open to-dos, with the columns that `reaches` reads."""
    columns = (Todo.id, Todo.task_id, Todo.list_id, Todo.assignee_id, Todo.due_date, Todo.flexible)
    return sa.select(*columns).where(among(Todo.task_id, task_ids), Todo.is_open())


def pass_open_todos(by_task: Mapping[int, Covering]) -> None:
    """Gives each task's open to-dos that are due to whoever should have them today."""
    if not by_task:
        return
    rows = []
    for todo in session.execute(locked(open_todos_query(by_task))):
        covering = by_task[todo.task_id]
        assignee_id = covering.assignee_after(todo.assignee_id)
        if covering.reaches(todo) and assignee_id != todo.assignee_id:
            rows.append({"id": todo.id, "assignee_id": assignee_id})
    store.change_each(rows)
