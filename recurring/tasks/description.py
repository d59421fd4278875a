"""What a task's schedule does, in words."""

from datetime import datetime

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.schedule import ScheduleError, stored, warnings_about
from recurring.tasks.task import Task


def describe(task: Task, reader: User, now: datetime | None = None) -> str:
    """Given the time, it adds the warnings about what lies ahead."""
    try:
        calendar = calendar_of(task)
        schedule, place = stored(task.schedule), calendar.place(task.zone)
        zone = task.zone or calendar.zone
        elsewhere = zone != reader.zone and not schedule.zone
        summary = schedule.summary(place) + (f" ({zone} time)" if elsewhere else "")
        return in_full(summary, warnings_about(schedule, place, now) if now else [])
    except ScheduleError:
        # A task that cannot be worked out must still be shown, so that it can be mended.
        return task.schedule


def in_full(summary: str, found: list[str]) -> str:
    return " ".join([f"{summary}.", *found]) if found else summary
