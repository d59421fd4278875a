"""The occurrences to come, worked out and not stored."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time
from itertools import islice
from typing import NamedTuple

from recurring.accounts.ownership import owned
from recurring.accounts.user import User
from recurring.db import session
from recurring.schedule import JUST, Occurrence, ScheduleError, start_of, stored, wall_of
from recurring.schedule.clock_changes import DAY
from recurring.schedule.latest import Series
from recurring.tasks.chores import without_chores
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task

_BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)


class Expected(NamedTuple):
    task_id: int
    title: str
    at: datetime
    day: date
    time: time | None
    more_that_day: bool


def todo_tasks(user: User) -> list[Task]:
    waking = owned(Task, user).where(Task.wake_at.is_not(None), Task.automation.is_(False))
    return list(session.scalars(waking.order_by(Task.id)))


def coming(user: User, task: Task) -> Series:
    """What the engine will add: from the next run or a pause's end, less a vacation's chores."""
    schedule, place = stored(task.schedule), user.place(task.zone)
    pending = task.pending
    floor = pending.at if pending else task.wake_at and task.wake_at - JUST

    def planned(after: datetime) -> Iterator[Occurrence]:
        if pending and pending.at > after:
            yield pending
        if floor:
            yield from schedule.after(max(after, floor), place)

    vacation = user.vacation()
    return planned if task.carries_on or not vacation else without_chores(planned, vacation)


def expected_by_day(user: User, first: date, last: date, now: datetime) -> list[Expected]:
    """One for each task and day, however often it comes that day."""
    place, found = user.place(), []
    end = start_of(last + DAY, place)
    for task in todo_tasks(user):
        with suppress(ScheduleError):
            series, timed = coming(user, task), not stored(task.schedule).rule.whole_day
            ahead = series(max(now, start_of(first, place) - JUST))
            each = next(ahead, None)
            while each and each.at < end:
                wall, following = wall_of(each.at, place.zone), next(ahead, None)
                more = following is not None and place.day_of(following.at) == wall.date()
                title = fill(task.title, wall, user.date_format)
                hour = wall.time() if timed else None
                found.append(Expected(task.id, title, each.at, wall.date(), hour, more))
                if more:
                    ahead = series(start_of(wall.date() + DAY, place) - JUST)
                each = next(ahead, None) if more else following
    return sorted(found, key=lambda each: each.at)


def coming_times(user: User, task: Task, count: int = 5) -> list[datetime]:
    try:
        return [each.at for each in islice(coming(user, task)(_BEGINNING), count)]
    except ScheduleError:
        return []
