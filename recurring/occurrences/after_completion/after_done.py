"""The kind of task that repeats a set interval after its last to-do was done."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.occurrences.after_completion.kind import Kind
from recurring.schedule import Occurrence, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import GONE_AT, Todo


class AfterDoneKind(Kind):
    def next_occurrence(
        self, task: Task, calendar: Calendar, not_before: datetime, now: datetime
    ) -> Occurrence | None:
        schedule = stored(task.schedule)
        place = calendar.place(task.zone)
        first = next(schedule.upcoming(not_before, place), None)
        if first is None or task.id is None:
            return first
        if schedule.bounds.count and _times_so_far(task) >= schedule.bounds.count:
            return None
        since = counts_from(task, calendar)
        if since is None:
            return first
        following = schedule.after_done(since, place)
        if following is None:
            return None
        return max(following, first)


def counts_from(task: Task, calendar: Calendar) -> datetime | None:
    """Returns the time that a saved task's next interval counts from, or None for its first."""
    schedule = stored(task.schedule)
    set_at = task.schedule_set_at
    first_interval_end = schedule.after_done(set_at, calendar.place(task.zone))
    reach = first_interval_end.at if first_interval_end else set_at
    last = _closed_last(task, reach + DAY)
    if last is None:
        return None
    closed_at = last.closed_at or last.deleted_at
    if closed_at is None:
        return None

    # A new schedule that starts on a later day overrides what was done before it was set.
    start = schedule.bounds.start
    starts_later = start and start.date() > calendar.today(set_at)
    if starts_later and closed_at < set_at:
        return None
    # If a to-do was skipped or deleted before its scheduled time, count from the scheduled time.
    if last.state != "done" and last.scheduled_for:
        return max(closed_at, last.scheduled_for)
    return closed_at


def _closed_last(task: Task, reach: datetime) -> Todo | None:
    """Returns the most recently closed to-do that the next interval may be counted from.

    `reach` is a day after the end of the current schedule's first interval.
    """
    is_done = Todo.state == "done"
    # A to-do with no `scheduled_for` is an extra, such as one from "run now". Skipping an extra
    # must not delay the next occurrence, unless the task was made from it or imported with it.
    is_its_first = (Todo.created_at <= task.created_at) | Todo.import_key.is_not(None)
    # Ignore a to-do that was skipped under an earlier schedule and was scheduled beyond `reach`.
    # Otherwise a change from yearly to weekly would still wait for a year.
    is_in_reach = (task.schedule_set_at <= GONE_AT) | (Todo.scheduled_for <= reach)
    counts = is_done | sa.case((Todo.scheduled_for.is_(None), is_its_first), else_=is_in_reach)
    closed = sa.select(Todo).where(Todo.task_id == task.id, GONE_AT.is_not(None), counts)
    closed = closed.order_by(GONE_AT.desc(), Todo.id.desc()).limit(1)

    last = session.scalar(closed)
    if last is None or last.state == "done":
        return last
    was_skipped_ahead = (last.scheduled_for or reach) > (last.closed_at or reach)
    if not was_skipped_ahead:
        return last
    # Prefer a to-do that was made and done after that skip. Its completion may have been backdated,
    # so that it sorts before the skip.
    done_since = session.scalar(closed.where(is_done, Todo.id > last.id))
    return done_since or last


def _times_so_far(task: Task) -> int:
    """Returns how many occurrences the task has had under its present schedule."""
    # Count both to-dos and runs, because old runs are pruned and a skip may have no to-do.
    queries = []
    for model in (Todo, Run):
        query = sa.select(model.scheduled_for).where(
            model.task_id == task.id,
            model.created_at >= task.schedule_set_at,
            model.scheduled_for.is_not(None),
        )
        queries.append(query)
    times = sa.union(*queries).subquery()
    return session.scalars(sa.select(sa.func.count()).select_from(times)).one()
