"""Tasks that repeat after completion. Each has an open to-do or a next run, never both."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.db import count, session
from recurring.schedule import Occurrence, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.tasks.run import Run, logged_since
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


def waits_for_done(task: Task) -> bool:
    try:
        return stored(task.schedule).waits_for_done
    except ScheduleError:
        return False


def follow_todos(user: User, task: Task, just_closed: Todo | None = None) -> None:
    """To be called when one of the task's to-dos has been added, closed or reopened."""
    if task.deleted_at or not waits_for_done(task):
        return
    if task.state in ("active", "finished"):
        await_completion(user, task, task.schedule_set_at, last=just_closed)
    else:
        task.clear_next_run()


def await_completion(
    user: User,
    task: Task,
    not_before: datetime,
    last: Todo | None = None,
    held: Occurrence | None = None,
) -> None:
    """Counts from `last`, or else the newest to-do, unless a pause `held` the answer."""
    schedule, place = stored(task.schedule), user.place(task.zone)
    task.state = "active"
    if task.id is not None and count(Todo, Todo.task_id == task.id, Todo.is_open()):
        task.clear_next_run()
        return
    pending = next(schedule.upcoming(not_before, place), None)
    last = last or _newest(task)
    closed = last and (last.closed_at or last.deleted_at)
    starts_later = schedule.bounds.start and schedule.bounds.start.date() > user.today(
        task.schedule_set_at
    )
    if pending and held:
        pending = max(held, pending)
    elif pending and last and closed and not (starts_later and closed < task.schedule_set_at):
        following = schedule.after_done(closed, place)
        pending = following and max(following, pending)
    if pending and last and last.scheduled_for == pending.at:
        # Done so early that it lands on itself.
        next_day = start_of(pending.wall.date() + DAY, schedule.where(place))
        later = pending.at + MINUTE if schedule.rule.keeps_instant else next_day
        pending = next(schedule.upcoming(later, place), None)
    # One that was skipped counts as done on its day.
    taken = logged_since(task, pending.at) if pending else set()
    while pending and pending.at in taken:
        pending = schedule.after_done(pending.at, place)
    if pending is None or _is_used_up(task, schedule.bounds.count):
        task.state, pending = "finished", None
    task.set_next_run(pending, place, owed=True)


def take_back_next(task: Task, reopened: Todo) -> None:
    """Removes the to-do that closing `reopened` led to, unless its owner has touched it."""
    later = sa.select(Todo).where(Todo.task_id == task.id, Todo.id > reopened.id).limit(2)
    match session.scalars(later).all():
        case [Todo(state="open", touched_at=None, deleted_at=None) as todo] if todo.scheduled_for:
            made_it = (Run.task_id == task.id) & (Run.scheduled_for == todo.scheduled_for)
            session.execute(sa.delete(Run).where(made_it))
            session.delete(todo)


def _newest(task: Task) -> Todo | None:
    if task.id is None:
        return None
    newest = sa.select(sa.func.max(Todo.id)).where(Todo.task_id == task.id).scalar_subquery()
    return session.scalar(sa.select(Todo).where(Todo.id == newest))


def _is_used_up(task: Task, times: int | None) -> bool:
    if not times or task.id is None:
        return False
    since = task.schedule_set_at
    made = count(
        Todo, Todo.task_id == task.id, Todo.created_at >= since, Todo.scheduled_for.is_not(None)
    )
    skipped = count(Run, Run.task_id == task.id, Run.created_at >= since, Run.reason == "by_owner")
    return made + skipped >= times
