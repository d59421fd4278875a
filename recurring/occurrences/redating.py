"""Updates the dates of a taken occurrence's to-do, unless a person has changed its due date."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.occurrences.dates import due_and_shown
from recurring.storage.db import session
from recurring.tasks.due_within import due_day
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.fields import shown_by_its_reminders
from recurring.todos.todo import Todo


class Offsets(NamedTuple):
    """How long before its occurrence a task's to-do appears, and how long after it is due."""

    days_early: int
    due_within: str | None

    @classmethod
    def of(cls, task: Task) -> "Offsets":
        return cls(task.days_early, task.due_within)


def dates_after_move(
    todo: Todo,
    task: Task,
    made: Mapping[str, Any],
    was_whole_day: bool,
    calendar: Calendar,
    now: datetime,
) -> dict[str, Any]:
    """Returns a to-do's new dates after its occurrence moves, or {} if a person rescheduled it.

    `made` holds the columns of the to-do that the new occurrence would make.
    """
    assert todo.filled_for
    was_due_on = due_day(todo.filled_for.date(), task.due_within, calendar.place())
    was_due_at = None if was_whole_day else todo.filled_for.time()
    if (todo.due_date, todo.due_time) != (was_due_on, was_due_at):
        return {}
    dates = {"due_date": made["due_date"], "due_time": made["due_time"], "shows_on": todo.shows_on}
    # Shift a future `shows_on` along with the due date. Otherwise it could keep the to-do hidden,
    # or delay its reminder.
    if todo.shows_on and calendar.today(now) < todo.shows_on <= was_due_on:
        dates["shows_on"] = todo.shows_on + (made["due_date"] - was_due_on)
    return dates | shown_by_its_reminders(calendar, todo, dates)


def follow_offsets(task: Task, old: Offsets, now: datetime) -> None:
    """Applies the task's new `days_early` and `due_within` to its to-dos of future occurrences.

    Call it before moving any of those to-dos. A move compares their due dates with the new offsets,
    and would take the difference for a person's edit.
    """
    new = Offsets.of(task)
    if new == old or task not in session:
        return
    calendar = calendar_of(task)

    def changes(todo: Todo) -> dict[str, Any]:
        old_due, old_shows = _days(todo, old, calendar)
        if todo.due_date != old_due:
            return {}
        new_due, new_shows = _days(todo, new, calendar)
        is_snoozed = todo.shows_on != old_shows
        shows_on = todo.shows_on if is_snoozed else new_shows
        return store.differing(todo, {"due_date": new_due, "shows_on": shows_on})

    to_come = (Todo.task_id == task.id, Todo.scheduled_for > now, Todo.filled_for.is_not(None))
    for ids in store.pieces(*to_come, Todo.user_id == task.user_id):
        store.change_by(changes, ids)


def _days(todo: Todo, offsets: Offsets, calendar: Calendar) -> tuple[date, date | None]:
    assert todo.filled_for
    day = todo.filled_for.date()
    return due_and_shown(day, todo.due_time, *offsets, todo.remind_before, calendar.place())
