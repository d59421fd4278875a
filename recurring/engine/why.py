"""Answering "why didn't this appear on Tuesday?" in words."""

from datetime import date, datetime, time

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import coming
from recurring.invalid import Invalid
from recurring.schedule import JUST, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.surprises import uses_holidays
from recurring.schedule.words import long_date
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


def why(user: User, task: Task, day: date, now: datetime) -> str:
    if not date(1970, 1, 1) <= day < date(2200, 1, 1):
        raise Invalid("day", "The day must be in the years 1970 to 2199.")
    that_day = Todo.filled_for.between(
        datetime.combine(day, time.min), datetime.combine(day, time.max)
    )
    made = (
        sa.select(Todo).where(Todo.task_id == task.id, that_day).order_by(Todo.id.desc()).limit(1)
    )
    if todo := session.scalar(made):
        return _what_became_of(user, todo, day, now)
    if day < user.today(task.created_at):
        return f"The task did not exist yet: you made it on {_day(user, task.created_at)}."
    try:
        return _why_not(user, task, day, now)
    except ScheduleError:
        return "Its schedule cannot be worked out. Edit the task to mend it."


def _what_became_of(user: User, todo: Todo, day: date, now: datetime) -> str:
    late = f", late, on {_day(user, todo.created_at)}" if user.today(todo.created_at) > day else ""
    if todo.deleted_at:
        fate = f"You deleted it on {_day(user, todo.deleted_at)}."
    elif todo.closed_at:
        fate = f"It was marked {todo.state} on {_day(user, todo.closed_at)}."
    elif (shows := todo.shows_on or todo.due_date) and shows > user.today(now):
        fate = f"It is under Upcoming, for {long_date(shows)}."
    else:
        fate = "It is still open."
    return f"It did appear{late}. {fate}"


def _why_not(user: User, task: Task, day: date, now: datetime) -> str:
    schedule, place = stored(task.schedule), user.place(task.zone)
    start, end = start_of(day, user.place()), start_of(day + DAY, user.place())
    first = next(schedule.after(start - JUST, place), None)
    at = first.at if first and first.at < end else None
    changed_since = task.created_at < task.schedule_set_at > (at or start)

    logged = sa.select(Run).where(Run.task_id == task.id, Run.due_at < end)
    reaches = sa.func.coalesce(Run.through, Run.due_at) >= start
    run = session.scalar(logged.where(reaches).order_by(Run.due_at.desc()).limit(1))
    if run and (at or changed_since or not run.through):
        outcome = (
            "It was due, but was skipped." if run.status == "skipped" else f"Its run {_verb(run)}."
        )
        return f"{outcome} {run.why or ''}".strip()
    if not (at or changed_since or schedule.waits_for_done):
        holiday = uses_holidays(schedule) and place.is_holiday(day)
        because = " That is a public holiday." if holiday else ""
        return f"It is not scheduled for that day.{because} Schedule: {schedule.summary(place)}."
    if halted := _halted(user, task, at or start):
        return halted
    if at and at <= task.created_at:
        return "You made the task later that day, after its time had passed."
    if changed_since:
        return f"Nothing is logged. The schedule was changed on {_day(user, task.schedule_set_at)}."
    return _still_to_come(user, task, at, (start, end), now)


def _verb(run: Run) -> str:
    return f"is {run.status}" if run.status in ("queued", "running") else run.status


def _halted(user: User, task: Task, at: datetime) -> str | None:
    covering = (Pause.task_id == task.id, Pause.started_at <= at, Pause.ended_at > at)
    if pause := session.scalar(sa.select(Pause).where(*covering).limit(1)):
        since, until = _day(user, pause.started_at), _day(user, pause.ended_at)
        return f"The task was {pause.state} from {since} to {until}, and that is not caught up."
    if task.halted_at and task.halted_at <= at and not (task.wake_at and task.wake_at <= at):
        return f"The task has been {task.state} since {_day(user, task.halted_at)}."
    return None


def _still_to_come(
    user: User, task: Task, at: datetime | None, day: tuple[datetime, datetime], now: datetime
) -> str:
    start, end = day
    expected = next(coming(user, task)(start - JUST), None)
    is_expected = expected is not None and expected.at < end
    vacation = user.vacation()
    if vacation and vacation.covers(at or start) and not task.carries_on and now < vacation.end:
        then = "It will be added when you are back." if is_expected else "It is left out."
        return f"That day is in your vacation. {then}"
    if is_expected:
        return (
            "It is still to come."
            if expected and expected.at > now
            else "It is overdue, and waits for the server’s clock."
        )
    if at is None:
        return "It was not due that day: each one is counted from when the last was done."
    return "Nothing is logged for it. The log is kept for 90 days."


def _day(user: User, moment: datetime) -> str:
    return long_date(user.today(moment))
