"""Makes a task's open to-dos flexible, or ordinary, when its kind of schedule changes."""

from datetime import date, datetime, time
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.engine.next_run import NextRuns
from recurring.engine.withdrawing import withdraw
from recurring.occurrences.dates import due_and_shown
from recurring.occurrences.lapsing import lapse_of
from recurring.occurrences.making import Text, flexible_values, following_text
from recurring.schedule.kinds.quota import whole_day
from recurring.storage.db import session
from recurring.tasks.placeholders import fill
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
        if not schedule.waits_for_done:
            untouched = (Todo.flexible, Todo.touched_at.is_(None), Todo.scheduled_for.is_not(None))
            for todo in session.scalars(sa.select(Todo).where(*its_open, *untouched)).all():
                _join_fixed_schedule(next_runs, task, todo)
        store.change_all(NOT_FLEXIBLE, *its_open, Todo.flexible.is_(True))
        return
    calendar = next_runs.calendar
    today = calendar.today(next_runs.now)

    def changes(todo: Todo) -> dict[str, Any]:
        return store.differing(todo, _made_flexible(calendar, task, todo, today))

    for ids in store.pieces(*its_open):
        store.change_by(changes, ids)


def _join_fixed_schedule(next_runs: NextRuns, task: Task, todo: Todo) -> None:
    """Erases a flexible to-do if today's occurrence replaces it, or else dates it for today.

    Its own dates can be a week or more apart, and a to-do with such dates never lapses.
    """
    _, place = next_runs.schedule_of(task)
    today = place.day_of(next_runs.now)
    if todo.filled_for and todo.filled_for.date() > today:
        return
    if task.pending and task.pending.wall.date() == today:
        withdraw([(task, todo)])
        return
    own = whole_day(today, place)
    if lapse_of(task.schedule, place, own, task.due_within) is None:
        return
    due_date, shows_on = due_and_shown(
        today, todo.due_time, task.days_early, task.due_within, task.remind_before, place
    )
    dates = {"filled_for": own.wall, "due_date": due_date, "shows_on": shows_on}
    formats = next_runs.calendar.formats()
    text = Text.of(task)
    text_for = todo.text_for or own.wall
    filled = {name: fill(each, text_for, formats) for name, each in text._asdict().items()}
    store.change(todo, dates | following_text(todo, text, filled, formats))


def _made_flexible(calendar: Calendar, task: Task, todo: Todo, today: date) -> dict[str, Any]:
    """Returns the columns that make a to-do flexible. It is neither hidden nor brought forward."""
    shows_on = max(todo.shows_on or todo.due_date or today, today)
    values = flexible_values(calendar, task, datetime.combine(shows_on, time()), todo.due_time)
    if shows_on > today:
        values["shows_on"] = shows_on
    return values
