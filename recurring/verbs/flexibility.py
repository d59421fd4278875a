"""Keeps a task's open to-dos as flexible as its schedule is."""

from datetime import date, datetime, time
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.engine.next_run import NextRuns
from recurring.occurrences.making import flexible_values
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.declared import NOT_FLEXIBLE
from recurring.todos.todo import Todo


def follow_flexibility(next_runs: NextRuns, task: Task) -> None:
    """Gives the task's open to-dos the windows of its new schedule, or makes them ordinary."""
    next_runs.prepare_next_todo(task)
    if task not in session:
        return
    its_open = (Todo.task_id == task.id, Todo.is_open(), Todo.notice_about.is_(None))
    schedule, _ = next_runs.schedule_of(task)
    if not schedule.is_flexible:
        store.change_all(NOT_FLEXIBLE, *its_open, Todo.flexible.is_(True))
        return
    calendar = next_runs.calendar
    today = calendar.today(next_runs.now)

    def changes(todo: Todo) -> dict[str, Any]:
        return store.differing(todo, _made_flexible(calendar, task, todo, today))

    for ids in store.pieces(*its_open):
        store.change_by(changes, ids)


def _made_flexible(calendar: Calendar, task: Task, todo: Todo, today: date) -> dict[str, Any]:
    """Returns the columns that make a to-do flexible. It is neither hidden nor brought forward."""
    shows_on = max(todo.shows_on or todo.due_date or today, today)
    values = flexible_values(calendar, task, datetime.combine(shows_on, time()), todo.due_time)
    if shows_on > today:
        values["shows_on"] = shows_on
    return values
