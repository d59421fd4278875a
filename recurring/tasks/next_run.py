"""Setting a task's next run, other than by a tick."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.db import session
from recurring.schedule import Occurrence, instants_of, resolve, stored
from recurring.tasks.run import Run
from recurring.tasks.task import Task


def start_from(user: User, task: Task, moment: datetime) -> None:
    """Makes the task wait for its first occurrence after `moment` that has not been handled."""
    place = user.place(task.zone)
    logged = _logged_since(task, moment)
    last = task.last_run_wall
    # After a flight west, local times that were handled before it lie ahead again.
    relived = last if last and resolve(last, place.zone) > moment else datetime.min
    upcoming = stored(task.schedule).after(moment, place)
    first = next((o for o in upcoming if o.at not in logged and o.wall > relived), None)
    task.state = "active" if first else "finished"
    task.set_next_run(first)


def keep_local_time(user: User, task: Task, now: datetime) -> None:
    """After a change of zone or of its rules, the pending occurrence keeps its date and time."""
    if task.next_run_at is None or task.next_run_wall is None:
        return
    zone, wall = user.place(task.zone).zone, task.next_run_wall
    if task.next_run_at in instants_of(wall, zone):
        return
    at = resolve(wall, zone)
    if at > now:
        task.set_next_run(Occurrence(at, wall))
        return
    # 20:00 in Singapore is the very instant of the 08:00 already handled in New York, and
    # an instant is handled once.
    logged = _logged_since(task, at)
    while at in logged:
        at += timedelta(seconds=1)
    task.set_next_run(Occurrence(at, wall), owed=task.next_run_owed or task.next_run_at > now)


def _logged_since(task: Task, moment: datetime) -> set[datetime | None]:
    if task.id is None:
        return set()
    logged = sa.select(Run.scheduled_for).where(Run.task_id == task.id, Run.scheduled_for >= moment)
    return set(session.scalars(logged))
