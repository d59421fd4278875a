"""Assigns turns to the to-dos that a task made outside its shared list, when Undo moves it back."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.storage.db import session
from recurring.tasks.fields import set_turns
from recurring.tasks.roster import roster_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo


def give_out_missed_turns(task: Task, since: datetime, now: datetime) -> None:
    """Advances the turns once for each to-do that arrived after `since`.

    Those that are open, unassigned and in the task's list are assigned to whoever's turn it was.
    """
    # Leave out to-dos that a person took ahead of time. They use their turn when the task reaches
    # their occurrence.
    has_arrived = (Todo.scheduled_for <= now) | Todo.touched_at.is_(None)
    is_free = Todo.is_open() & (Todo.list_id == task.list_id) & Todo.assignee_id.is_(None)
    arrivals = (
        sa.select(Todo.id, Todo.filled_for, is_free.label("is_free"))
        .where(Todo.task_id == task.id, Todo.created_at > since, has_arrived)
        .where(Todo.scheduled_for.is_not(None), Todo.filled_for.is_not(None))
        .order_by(Todo.scheduled_for)
    )
    todos = session.execute(arrivals).all()
    turns = task.its_turns._replace(roster=roster_of(task, calendar_of(task)))
    member_ids, turns = turns.give_out([todo.filled_for for todo in todos])
    set_turns(task, turns)
    pairs = zip(todos, member_ids, strict=True)
    store.change_each([{"id": todo.id, "assignee_id": id} for todo, id in pairs if todo.is_free])
