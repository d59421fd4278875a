"""Turning a to-do into a task."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Unpack, cast

from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.engine.next_run import NextRuns
from recurring.engine.quotas.recounting import follow_change
from recurring.engine.rescheduling import follow_schedule
from recurring.forecast.forecast import Expected, Forecast
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.occurrences.making import todo_values
from recurring.occurrences.record import run_values
from recurring.schedule import Place, Schedule, stored
from recurring.storage.db import session
from recurring.tasks import fields, schedule_field
from recurring.tasks.due_within import due_day
from recurring.tasks.leaders import in_plain_words, with_leader
from recurring.tasks.output import Room
from recurring.tasks.placeholders import escape
from recurring.tasks.run import Run, run_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist import as_template
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.todo import Todo
from recurring.verbs import tasks
from recurring.verbs.acting import add_what_is_due, begin, save_new_task
from recurring.verbs.flexibility import follow_flexibility
from recurring.verbs.todos import lock_todo


def repeat(
    user: User, todo: Todo, text: str, now: datetime, **choices: Unpack[fields.TaskFields]
) -> Task:
    """Makes a repeating task from a to-do, with the schedule in `text`.

    The to-do becomes the task's first to-do, so that a duplicate does not arrive the same day.
    """
    begin(user, now)
    lock_todo(user, todo)
    if todo.notice_about:
        raise Invalid(
            "repeat", _("A notice cannot repeat. It comes back by itself if it needs to.")
        )
    if todo.task_id:
        old_task = session.get(Task, todo.task_id)
        if old_task and not old_task.deleted_at:
            raise Invalid("repeat", _("This to-do already repeats. Change its schedule instead."))
    given: fields.TaskFields = {
        "title": escape(todo.title),
        "notes": escape(todo.notes),
        "checklist": as_template(todo.checklist, escape),
        "list_id": todo.list_id,
        "turns": [each.id for each in members_of(todo.list_id) if each.id == todo.assignee_id],
    }
    given |= cast(fields.TaskFields, TODO_FIELDS.as_given(todo))
    schedule = schedule_for(text, todo.due_date, todo.due_time, calendar_of(todo).place(), now)
    schedule = with_leader_for(user, schedule, todo)
    task = tasks.draft(user, now, given | choices, schedule)
    save_new_task(task, Room())
    _adopt(task, todo, now)
    follow_change([task], now)
    add_what_is_due([task], now)
    return task


def with_leader_for(user: User, schedule: Schedule, todo: Todo) -> Schedule:
    """Returns the schedule by which a to-do is to repeat, with any leader looked up."""
    try:
        return with_leader(user, schedule, todo.user_id)
    except Invalid as error:
        raise Invalid("repeat", in_plain_words(error)) from None


def reschedule(
    user: User,
    task: Task,
    todo: Todo,
    text: str,
    now: datetime,
    **choices: Unpack[fields.TaskFields],
) -> None:
    """Gives a task a new schedule. If `todo` is still open, it becomes the first occurrence."""
    with tasks.changing_task(user, task, now) as next_runs:
        schedule = schedule_for(text, None, None, calendar_of(task).place(), now)
        old = fields.workable(task)
        is_open = not todo.is_gone
        if is_open:
            _release(todo)
        fields.set_choices(user, task, choices)
        fields.set_schedule(task, schedule, now)
        follow_schedule(next_runs, task, old)
        if is_open:
            _adopt(task, todo, now)


def _release(todo: Todo) -> None:
    """Detaches a to-do from its occurrence, so a new schedule does not treat that as handled."""
    run = run_of(todo)
    if run:
        session.delete(run)
    store.change(todo, {"scheduled_for": None})
    session.flush()


def schedule_for(
    text: str, day: date | None, hour: time | None, place: Place, now: datetime
) -> Schedule:
    """Parses the schedule in `text`, using a to-do's due `day` and `hour` as defaults.

    For example, "every week" for a to-do due at 09:00 on a later day becomes "every week, at 09:00,
    starting <day>".
    """
    try:
        schedule = schedule_field.clean_schedule(text, place, now)
    except Invalid as error:
        raise Invalid("repeat", error.message) from None
    if schedule.is_once:
        raise Invalid("repeat", _("That is a single date, which belongs under Due."))
    if schedule.is_undated:
        return schedule
    clauses = []
    if hour is not None and schedule.rule.whole_day:
        clauses.append(f"at {hour:%H:%M}")
    # A to-do due today needs "starting" only if the schedule has a start, as an interval or a count
    # does. That start must be today, even if today's time has already passed.
    if day and (day != place.day_of(now) or schedule.bounds.start) and not schedule.waits_for_done:
        clauses.append(f"starting {day}")
    for clause in clauses:
        # Ignore a clause that is rejected: cron syntax has no such clauses, and a text that already
        # has a start cannot take a second.
        with suppress(Invalid):
            schedule = schedule_field.clean_schedule(f"{text}, {clause}", place, now)
            text = f"{text}, {clause}"
    return schedule


def _adopt(task: Task, todo: Todo, now: datetime) -> None:
    """Attaches an existing to-do to a task.

    The to-do becomes the task's first occurrence if they are due on the same day. Otherwise it is
    an extra to-do, which belongs to the task but to none of its occurrences.
    """
    calendar = calendar_of(task)
    waits_for_done = stored(task.schedule).waits_for_done
    first = next(iter(Forecast.if_kept_up(task, now)), None)
    seen = datetime.combine(todo.due_date or calendar.today(now), todo.due_time or time())
    values = {"task_id": task.id, "scheduled_for": None, "filled_for": seen, "touched_at": now}
    if first and not waits_for_done and _stands_for(todo, task, first):
        whole_day = not first.timed
        made = todo_values(calendar, task, first.occurrence, whole_day, now)
        values |= {name: made[name] for name in ("scheduled_for", "filled_for")}
        if todo.state == "open":
            values |= {name: made[name] for name in ("due_date", "due_time")}
        logged = run_values(calendar, task, first.occurrence, whole_day, "succeeded", now)
        session.add(Run(**logged))
    store.change(todo, values | {"text_for": None})
    NextRuns.of(task, now).follow_taking(task)
    follow_flexibility(NextRuns.of(task, now), task)


def _stands_for(todo: Todo, task: Task, first: Expected) -> bool:
    """Says whether the to-do is due when the task's first occurrence is, or is open and undated."""
    if todo.due_date is None:
        return todo.state == "open"
    return todo.due_date == due_day(first.seen.date(), task.due_within, calendar_of(task).place())
