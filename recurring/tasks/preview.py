"""What a schedule will do, in words and in dates."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from recurring.accounts.user import User
from recurring.invalid import Invalid, clean_text
from recurring.schedule import Place, Schedule, ScheduleError, read, stored
from recurring.tasks.task import Task

SCHEDULE_LIMIT = 500


@dataclass(frozen=True)
class Preview:
    schedule: Schedule
    description: str
    times: list[datetime]


def clean_schedule(text: str, place: Place, now: datetime) -> Schedule:
    if not clean_text("schedule", text, SCHEDULE_LIMIT).strip():
        raise Invalid("schedule", "The schedule cannot be blank.")
    try:
        return read(text, place, now)
    except ScheduleError as error:
        raise Invalid("schedule", str(error)) from None


def preview(text: str, place: Place, now: datetime, count: int = 5) -> Preview:
    if not 1970 <= now.year <= 2100:
        raise Invalid("after", "The time to start from must be in the years 1970 to 2100.")
    now = now.astimezone(UTC)
    schedule = clean_schedule(text, place, now)
    times = [each.at.astimezone(place.zone) for each in islice(schedule.after(now, place), count)]
    return Preview(schedule, schedule.describe(place, now), times)


def describe(user: User, task: Task, now: datetime) -> str:
    try:
        return stored(task.schedule).describe(user.place(task.zone), now)
    except ScheduleError:
        # A task that cannot be worked out must still be shown, so that it can be mended.
        return task.schedule


def coming_times(user: User, task: Task, count: int = 5) -> list[datetime]:
    if task.next_run_at is None:
        return []
    later = stored(task.schedule).after(task.next_run_at, user.place(task.zone))
    return [task.next_run_at, *(each.at for each in islice(later, count - 1))]
