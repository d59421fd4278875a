"""What a task's schedule does, in words."""

from dataclasses import replace
from datetime import date, datetime

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.schedule import ScheduleError, warnings_about
from recurring.schedule.schedule import in_zone
from recurring.tasks.due_within import as_range
from recurring.tasks.leader_titles import titled
from recurring.tasks.task import Task


def describe(
    task: Task,
    reader: User,
    now: datetime | None = None,
    leader: Task | None = None,
    *,
    with_range: bool = False,
    as_of: date | None = None,
    mid_sentence: bool = False,
) -> str:
    """Returns a task's schedule in words. Given the time, it adds warnings about what is ahead.

    `leader` is the task that it follows, if that is not saved yet. `with_range` adds how long
    there is to do each to-do, for a reader who is not given `due_within` beside it. A start that
    has come by `as_of` is left out, unless a number of times is counted from it.
    """
    try:
        calendar = calendar_of(task)
        schedule = titled(task, leader)
        if with_range and task.due_within:
            schedule = as_range(schedule, task.due_within)
        bounds = schedule.bounds
        if as_of and bounds.start and bounds.start.date() <= as_of and not bounds.count:
            schedule = replace(schedule, bounds=replace(bounds, start=None))
        place = calendar.place(task.zone)
        summary = schedule.mid_sentence(place) if mid_sentence else schedule.summary(place)
        zone = task.zone or calendar.zone
        if zone != reader.zone and not schedule.zone:
            summary = in_zone(summary, zone)
        if now is None:
            return summary
        return in_full(summary, warnings_about(schedule, place, now))
    except ScheduleError:
        # A task that cannot be worked out must still be shown, so that it can be mended.
        return task.schedule


def in_full(summary: str, found: list[str]) -> str:
    """Returns a summary, followed by any warnings that were `found`."""
    if not found:
        return summary
    return " ".join([f"{summary.removesuffix('.')}.", *found])
