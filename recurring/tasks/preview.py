"""What a schedule will do, in words and in dates."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from recurring.accounts.user import User
from recurring.invalid import Invalid, clean_text
from recurring.schedule import Place, Schedule, ScheduleError, read, stored, surprises
from recurring.schedule.reading import TEXT_LIMIT
from recurring.tasks.task import Task


@dataclass(frozen=True)
class Preview:
    schedule: Schedule
    summary: str
    surprises: list[str]
    times: list[datetime]

    @property
    def description(self) -> str:
        return in_full(self.summary, self.surprises)


def clean_schedule(text: str, place: Place, now: datetime, today_too: bool = True) -> Schedule:
    if not clean_text("schedule", text, TEXT_LIMIT).strip():
        raise Invalid("schedule", "The schedule cannot be blank.")
    try:
        return read(text, place, now, today_too)
    except ScheduleError as error:
        raise Invalid("schedule", str(error)) from None


def preview(
    schedule: Schedule, place: Place, now: datetime, count: int = 5, today_too: bool = True
) -> Preview:
    times = [
        each.at.astimezone(place.zone)
        for each in islice(schedule.upcoming(now, place, today_too), count)
    ]
    return Preview(schedule, schedule.summary(place), surprises(schedule, place, now), times)


def clean_after(after: datetime) -> datetime:
    if not 1970 <= after.year <= 2100:
        raise Invalid("after", "The time to start from must be in the years 1970 to 2100.")
    return after.astimezone(UTC)


def describe(user: User, task: Task, now: datetime | None = None) -> str:
    """Given the time, it adds the surprises that lie ahead."""
    try:
        schedule, place = stored(task.schedule), user.place(task.zone)
        elsewhere = task.zone not in (None, user.zone) and not schedule.zone
        summary = schedule.summary(place) + (f" ({task.zone} time)" if elsewhere else "")
        return in_full(summary, surprises(schedule, place, now) if now else [])
    except ScheduleError:
        # A task that cannot be worked out must still be shown, so that it can be mended.
        return task.schedule


def in_full(summary: str, found: list[str]) -> str:
    return " ".join([f"{summary}.", *found]) if found else summary
