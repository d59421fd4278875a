"""Tasks that repeat after completion. Each has an open to-do or a next run, never both."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.schedule import Occurrence, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import count, session
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


def has_open_todo(task: Task) -> bool:
    return task.id is not None and count(Todo, Todo.task_id == task.id, Todo.is_open()) > 0


def next_after_done(task: Task, calendar: Calendar, not_before: datetime) -> Occurrence | None:
    """Counted from the to-do that was closed last. None if the task has run its course."""
    schedule, place = stored(task.schedule), calendar.place(task.zone)
    first = next(schedule.upcoming(not_before, place), None)
    if first is None or task.id is None:
        return first
    if schedule.bounds.count and _times_so_far(task) >= schedule.bounds.count:
        return None
    reach = schedule.after_done(task.schedule_set_at, place)
    last, start = _closed_last(task, (reach or first).at + DAY), schedule.bounds.start
    if last is None or (closed_at := last.closed_at or last.deleted_at) is None:
        return first
    # A new schedule that starts on a later day overrides what was done before it was set.
    starts_later = start and start.date() > calendar.today(task.schedule_set_at)
    if starts_later and closed_at < task.schedule_set_at:
        return first
    # One that is skipped or deleted ahead of its time counts from that time.
    if last.state != "done" and last.scheduled_for:
        closed_at = max(closed_at, last.scheduled_for)
    following = schedule.after_done(closed_at, place)
    return following and max(following, first)


def _closed_last(task: Task, reach: datetime) -> Todo | None:
    """An extra counts only if it was done. Nor does a skip, made under an earlier schedule, of a
    day that is beyond the `reach` of this one's first interval."""
    closed_at, is_done = sa.func.coalesce(Todo.closed_at, Todo.deleted_at), Todo.state == "done"
    is_its_first = (Todo.created_at <= task.created_at) | Todo.import_key.is_not(None)
    is_in_reach = (closed_at >= task.schedule_set_at) | (Todo.scheduled_for <= reach)
    counts = is_done | sa.case((Todo.scheduled_for.is_(None), is_its_first), else_=is_in_reach)
    closed = sa.select(Todo).where(Todo.task_id == task.id, closed_at.is_not(None), counts)
    closed = closed.order_by(closed_at.desc(), Todo.id.desc()).limit(1)
    last = session.scalar(closed)
    if last and last.state != "done" and (last.scheduled_for or reach) > (last.closed_at or reach):
        # One that was made and done since that skip may have been dated before it.
        return session.scalar(closed.where(is_done, Todo.id > last.id)) or last
    return last


def _times_so_far(task: Task) -> int:
    """Its log is pruned, and a skip need not have a to-do, so both are asked."""
    times = sa.union(
        *(
            sa.select(model.scheduled_for).where(
                model.task_id == task.id,
                model.created_at >= task.schedule_set_at,
                model.scheduled_for.is_not(None),
            )
            for model in (Todo, Run)
        )
    )
    return session.scalar(sa.select(sa.func.count()).select_from(times.subquery())) or 0
