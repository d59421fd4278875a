"""What a task would do if it were saved: the forecast of a draft."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo

from recurring.accounts.calendar import Calendar
from recurring.engine.next_run import NextRuns
from recurring.forecast.forecast import Expected, Forecast
from recurring.invalid import Invalid
from recurring.schedule import Schedule, stored, warnings_about
from recurring.schedule.quick_add.line import Line
from recurring.tasks.description import in_full
from recurring.tasks.fields import blank_task, set_schedule, set_turns
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.reminding import clean_remind_before, in_words


@dataclass(frozen=True)
class Preview:
    task: Task
    schedule: Schedule
    summary: str
    warnings: list[str]
    expected: list[Expected]
    zone: tzinfo
    whose: list[int | None]
    """The member whose turn each of `expected` is."""
    calendar: Calendar
    list_zone: str | None
    """The calendar's zone, unless the task or its schedule names its own."""
    remarks: list[str] = field(default_factory=list)

    @property
    def times(self) -> list[datetime]:
        return [each.at.astimezone(self.zone) for each in self.expected]

    @property
    def reminds(self) -> str | None:
        return reminds(self.task, self.expected)

    @property
    def description(self) -> str:
        return in_full(self.summary, self.warnings)


def reminds(task: Task, expected: list[Expected]) -> str | None:
    """When its coming to-dos will, in words."""
    hours = [each.seen.time() if each.timed else None for each in expected]
    is_said = hours and not task.automation
    return in_words(hours, task.remind_before, task.nag_every) if is_said else None


def preview_schedule(
    schedule: Schedule,
    calendar: Calendar,
    now: datetime,
    count: int,
    zone: str | None = None,
    line: Line | None = None,
) -> Preview:
    draft = blank_task(None, now)
    draft.zone = zone
    if line:
        draft.remind_before, draft.nag_every = (
            clean_remind_before(line.remind_before),
            line.nag_every,
        )
        draft.due_within = line.due_within
        set_turns(draft, Turns(tuple(line.turns), line.turn_by))
    set_schedule(draft, schedule, now)
    NextRuns([draft], calendar, now).start_from(draft, now)
    return preview_draft(draft, calendar, now, count)


def preview_draft(draft: Task, calendar: Calendar, now: datetime, count: int) -> Preview:
    schedule, place = stored(draft.schedule), calendar.place(draft.zone)
    expected = (forecast := Forecast(draft, calendar, now, None)).first(count)
    whose = list(map(forecast.whose, expected))
    found = warnings_about(schedule, place, now)
    list_zone = None if draft.zone or schedule.zone else calendar.zone
    summary = schedule.summary(place)
    return Preview(
        draft, schedule, summary, found, expected, place.zone, whose, calendar, list_zone
    )


def clean_after(after: datetime) -> datetime:
    if not 1970 <= after.year <= 2100:
        raise Invalid("after", "The time to start from must be in the years 1970 to 2100.")
    return after.astimezone(UTC)
