"""Passes an open to-do to its task's cover and back, where no other can come until it is closed.

Without this, plants that were left unwatered before a vacation would never reach the sitter.
"""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.whereabouts import is_absent
from recurring.engine.claimed import Claimed
from recurring.schedule import stored
from recurring.schedule.clock_changes import DAY
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.roster import Roster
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

    def assignee_after(self, assignee_id: int | None) -> int | None:
        roster = self.roster
        if self.has_ended and assignee_id == roster.cover_id:
            return min(roster.member_ids) if len(roster.member_ids) == 1 else None
        if not roster.is_covered(self.today):
            return assignee_id
        # One that was given to someone who is here stays theirs.
        if assignee_id is None or assignee_id in roster.member_ids:
            return roster.cover_id
        is_away = is_absent(roster.calendar, assignee_id, self.today)
        return roster.cover_id if is_away else assignee_id


def covering_of(task: Task | Claimed, roster: Roster | None, now: datetime) -> Covering | None:
    """Returns how a task's cover stands, or None if its open to-dos stay whose they are."""
    if not (roster and roster.cover_id):
        return None
    if not (task.if_open == "wait" or stored(task.schedule).waits_for_done):
        return None
    today = roster.place.day_of(now)
    last_seen = roster.place.day_of(min(task.wake_at or now, now)) - DAY
    has_ended = roster.is_covered(last_seen) and is_absent(roster.calendar, roster.cover_id, today)
    if not (has_ended or roster.is_covered(today)):
        return None
    return Covering(roster, task.list_id, today, has_ended)


def pass_open_todos(by_task: Mapping[int, Covering]) -> None:
    """Gives each task's open to-dos that are due to whoever should have them today."""
    if not by_task:
        return
    columns = (Todo.id, Todo.task_id, Todo.list_id, Todo.assignee_id, Todo.due_date, Todo.flexible)
    query = sa.select(*columns).where(bulk.among(Todo.task_id, by_task), Todo.is_open())
    rows = []
    for todo in session.execute(locked(query)):
        covering = by_task[todo.task_id]
        is_due = todo.flexible or todo.due_date is None or todo.due_date <= covering.today
        assignee_id = covering.assignee_after(todo.assignee_id)
        if is_due and todo.list_id == covering.list_id and assignee_id != todo.assignee_id:
            rows.append({"id": todo.id, "assignee_id": assignee_id})
    store.change_each(rows)
