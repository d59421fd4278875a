"""Keeps a quota's open to-do, stored periods and log in step with its tally.

All of it is worked out afresh after every change to the task and whenever the task wakes, with the
same few statements for any number of tasks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import calendars_of
from recurring.engine.next_run import NextRuns, set_each
from recurring.engine.pruning import KEPT_FOR
from recurring.engine.quotas.periods import log_short_periods, store_ended_periods
from recurring.engine.withdrawing import withdraw
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.tally import Tally, tallies
from recurring.tasks.task import Task, many_tasks
from recurring.todos import store
from recurring.todos.progress import QuotaProgress
from recurring.todos.todo import Todo

_NOT_COUNTING = {"progress": None, "pressing_on": None}
_READ = (
    *(Todo.id, Todo.task_id, Todo.scheduled_for, Todo.filled_for, Todo.created_at, Todo.touched_at),
    *(Todo.flexible, Todo.progress, Todo.pressing_on, Todo.due_date, Todo.shows_on),
)


def quotas_among(tasks: Iterable[Task]) -> list[Task]:
    """Returns the tasks that are quotas, and are not deleted."""
    found = []
    for task in tasks:
        schedule = workable(task)
        if schedule and schedule.is_quota and not task.deleted_at:
            found.append(task)
    return found


def counting_todos(tasks: Sequence[Task]) -> Sequence[int]:
    """Returns the ids of the open to-dos of the quotas among the tasks."""
    task_ids = [task.id for task in quotas_among(tasks)]
    if not task_ids:
        return []
    query = sa.select(Todo.id).where(among(Todo.task_id, task_ids), Todo.is_open())
    return session.scalars(query).all()


def follow_change(tasks: Sequence[Task], now: datetime, were_counting: Sequence[int] = ()) -> None:
    """Recounts the quotas among tasks that a verb has changed, and sets their next runs.

    `were_counting` is what `counting_todos` gave before the change.
    """
    quotas = quotas_among(tasks)
    if were_counting:
        # A to-do stops counting once it is closed, or is no longer a quota's.
        stopped = set(were_counting).difference(counting_todos(quotas))
        store.change_all(_NOT_COUNTING, among(Todo.id, stopped))
    recount(quotas, now)
    set_each(quotas, now, NextRuns.follow_todos)


def recount_by_id(task_ids: Collection[int], now: datetime) -> None:
    if task_ids:
        query = sa.select(Task).where(among(Task.id, task_ids))
        recount(many_tasks(query.execution_options(populate_existing=True)), now)


def recount(quotas: Sequence[Task], now: datetime) -> None:
    """Stores and logs the quotas' ended periods, and brings their open to-dos up to date."""
    if not quotas:
        return
    calendars = calendars_of({task.user_id for task in quotas})
    since = (now - KEPT_FOR).date()
    found = tallies(quotas, calendars, now, since)
    store_ended_periods(found)
    log_short_periods(found, since)
    _update_open_todos(found, now)


def _update_open_todos(found: Sequence[Tally], now: datetime) -> None:
    query = sa.select(*_READ).where(among(Todo.task_id, [each.task.id for each in found]))
    query = query.where(Todo.is_open(), Todo.notice_about.is_(None)).order_by(Todo.id)
    open_todos = defaultdict(list)
    for todo in session.execute(query):
        open_todos[todo.task_id].append(todo)

    changed = []
    spare = {}
    for tally in found:
        its_todos = open_todos[tally.task.id]
        for todo in its_todos:
            if _is_spare(tally, todo, its_todos):
                spare[todo.id] = tally.task
                continue
            values = _values_for(tally, todo)
            if any(getattr(todo, name) != value for name, value in values.items()):
                changed.append({"id": todo.id, **values})
    store.change_each(changed)
    if spare:
        todos = session.scalars(sa.select(Todo).where(among(Todo.id, spare)).order_by(Todo.id))
        withdraw([(spare[todo.id], todo) for todo in todos])
        set_each(list(dict.fromkeys(spare.values())), now, NextRuns.follow_todos)


def _day_of(tally: Tally, todo: Any) -> date:
    """Returns the day that an open to-do stands for: today, unless it was taken ahead."""
    if todo.scheduled_for and todo.filled_for:
        return max(tally.today, todo.filled_for.date())
    return tally.today


def _is_spare(tally: Tally, todo: Any, its_todos: Sequence[Any]) -> bool:
    """Says whether an open to-do is no longer asked for, and can be taken off the list."""
    # A task that is not running would make none in its place.
    if todo.touched_at or not todo.scheduled_for or not todo.flexible or tally.task.is_halted:
        return False
    # Repeats that were left open under an earlier schedule are not the quota's to take away.
    if len(its_todos) > 1 and tally.place.day_of(todo.created_at) < tally.first_day:
        return False
    if todo is not its_todos[0]:
        return True
    day = _day_of(tally, todo)
    return day in tally.visits or not tally.count_on(day).owed


def _values_for(tally: Tally, todo: Any) -> dict[str, Any]:
    """Returns the columns that make an open to-do stand for the present period."""
    count = tally.count_on(_day_of(tally, todo))
    values = {
        "due_date": todo.due_date,
        "shows_on": todo.shows_on,
        **_NOT_COUNTING,
    }
    old = QuotaProgress.read(todo.progress)
    # A day that a person has moved it to is kept until that day is over.
    is_past = todo.due_date is None or todo.due_date < tally.today
    is_old_end = old is not None and todo.due_date == old.last != count.last
    if is_past or is_old_end:
        values["due_date"] = count.last
        values["shows_on"] = todo.shows_on or tally.today
    if count.wanted:
        progress = QuotaProgress(count.done, count.wanted, tally.rule.unit, count.first, count.last)
        values["progress"] = progress.text
    if not tally.task.is_halted:
        values["pressing_on"] = tally.pressing_on(count)
    return values
