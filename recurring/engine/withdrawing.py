"""Takes back to-dos that tasks have made, as if their occurrences had not come.

Each function takes the same statements for any number of them.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, time

import sqlalchemy as sa

from recurring.changes import recording
from recurring.schedule.days import monday_of
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import set_turns
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

Made = tuple[Task, Todo]
"""A task, and the latest of its to-dos."""


def withdraw(made: Sequence[Made]) -> None:
    """Erases tasks' latest to-dos with their records, and gives back the turns that they used."""
    if not made:
        return
    # Undo makes an erased to-do again, which then needs this turn, so it must stay given back.
    with recording.suspended():
        give_turns_back(made)
    erase_with_their_runs([todo.id for _, todo in made])


def give_turns_back(made: Sequence[Made]) -> None:
    """Gives back the turns that to-dos used, in this order. Call it before erasing them."""
    used = [(task, todo, todo.filled_for) for task, todo in made if task.turns and todo.filled_for]
    if not used:
        return
    since = _start_of_week(min(wall for _, _, wall in used))
    walls = _walls_since([task.id for task, _, _ in used if task.turn_by == "week"], since)
    for task, todo, wall in used:
        others = walls[task.id]
        others.pop(todo.id, None)
        is_alone_in_week = next(reversed(others.values()), datetime.min) < _start_of_week(wall)
        member_id = todo.passed_from_id or todo.assignee_id
        set_turns(task, task.its_turns.given_back(member_id, is_alone_in_week))
    bulk.flush_alike(task for task, _, _ in used)


def erase_with_their_runs(todo_ids: Collection[int]) -> None:
    """Erases to-dos and the records of their occurrences, so that those can arrive again."""
    if not todo_ids:
        return
    made_it = (Run.task_id == Todo.task_id) & (Run.scheduled_for == Todo.scheduled_for)
    runs = sa.select(Run).join(Todo, made_it).where(among(Todo.id, todo_ids))
    for run in session.scalars(runs).all():
        session.delete(run)
    store.erase(todo_ids)


def _start_of_week(wall: datetime) -> datetime:
    return datetime.combine(monday_of(wall.date()), time())


def _walls_since(task_ids: list[int], since: datetime) -> dict[int, dict[int, datetime]]:
    """Returns the local times of to-dos' occurrences, in order, by task id and then by their id."""
    found = defaultdict[int, dict[int, datetime]](dict)
    if task_ids:
        query = sa.select(Todo.task_id, Todo.id, Todo.filled_for).order_by(Todo.filled_for)
        query = query.where(among(Todo.task_id, task_ids), Todo.filled_for >= since)
        for task_id, id, wall in session.connection().execute(query):
            assert task_id and wall
            found[task_id][id] = wall
    return found
