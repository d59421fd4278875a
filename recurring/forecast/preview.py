"""What a task would do if it were saved: the forecast of a draft."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time, tzinfo
from typing import TYPE_CHECKING

from recurring.accounts.calendar import Calendar
from recurring.engine.next_run import NextRuns
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.lapses import would_lapse
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule import Schedule, warnings_about
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.tasks.description import in_full
from recurring.tasks.fields import blank_task, set_schedule, set_turns
from recurring.tasks.leader_titles import titled
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.reminding import clean_remind_before, in_words
from recurring.todos.todo import Todo

if TYPE_CHECKING:
    from recurring.schedule.quick_add.line import Line


@dataclass(frozen=True)
class Preview:
    """A draft task, with its schedule in words and its first few occurrences."""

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
    lapses: bool
    """Whether a to-do that is left alone lapses when the next is due."""
    remarks: list[str] = field(default_factory=list)

    @property
    def times(self) -> list[datetime]:
        return [each.at.astimezone(self.zone) for each in self.expected]

    @property
    def only_time(self) -> time | None:
        """Returns the time of day that a repeating schedule names, if it names exactly one."""
        rule = self.schedule.rule
        if isinstance(rule, AfterDone):
            return rule.at
        if isinstance(rule, CalendarRule) and len(rule.times) == 1:
            return rule.times[0]
        return None

    @property
    def reminds(self) -> str | None:
        return reminds(self.task, self.expected)

    @property
    def description(self) -> str:
        return in_full(self.summary, self.warnings)


def reminds(task: Task, expected: list[Expected]) -> str | None:
    """Returns, in words, when the task's coming to-dos will remind. None if none is coming."""
    if not expected or task.automation:
        return None
    is_asked_for = task.remind_before is not None or task.nag_every
    if task.next_todo is not None and not is_asked_for:
        return None
    hours = [each.time_of_day for each in expected]
    return in_words(hours, task.remind_before, task.nag_every)


def preview_schedule(
    schedule: Schedule,
    calendar: Calendar,
    now: datetime,
    count: int,
    zone: str | None = None,
    line: "Line | None" = None,
    todo: Todo | None = None,
) -> Preview:
    """Previews a new task with this schedule, made from a quick-add `line` or a `todo` if given."""
    draft = blank_task(None, now)
    draft.title = ""
    if todo:
        draft.flagged = todo.flagged
        draft.remind_before = todo.remind_before
        draft.nag_every = todo.nag_every
    draft.zone = zone
    if line:
        draft.title = line.title
        draft.flagged = line.flagged
        draft.remind_before = clean_remind_before(line.remind_before)
        draft.nag_every = line.nag_every
        draft.due_within = line.due_within
        # With one each, the dates are those of the schedule, and are no one person's.
        if not line.one_each:
            set_turns(draft, Turns(tuple(line.turns), line.turn_by))
    draft.essential = bool(draft.nag_every)
    set_schedule(draft, schedule, now)
    next_runs = NextRuns([draft], calendar, now)
    next_runs.start_from(draft, now)
    next_runs.join_range(draft, schedule)
    # The draft has no owner by which to look up a leader's title, but the schedule has the title.
    return _preview(draft, schedule, calendar, now, count)


def preview_draft(draft: Task, calendar: Calendar, now: datetime, count: int) -> Preview:
    """Returns the preview of an unsaved task whose next run has been set."""
    return _preview(draft, titled(draft), calendar, now, count)


def _preview(
    draft: Task, schedule: Schedule, calendar: Calendar, now: datetime, count: int
) -> Preview:
    place = calendar.place(draft.zone)
    forecast = Forecast(draft, calendar, now, outstanding=None)
    expected = forecast.first(count)
    has_own_zone = draft.zone or schedule.zone
    return Preview(
        task=draft,
        schedule=schedule,
        summary=schedule.summary(place),
        warnings=warnings_about(schedule, place, now),
        expected=expected,
        zone=place.zone,
        whose=[forecast.whose(each) for each in expected],
        calendar=calendar,
        list_zone=None if has_own_zone else calendar.zone,
        lapses=draft.if_open == "auto" and would_lapse(draft, calendar, now),
    )


def clean_after(after: datetime) -> datetime:
    """Returns a preview's start time in UTC. Raises Invalid unless it is in 1970 to 2100."""
    if not 1970 <= after.year <= 2100:
        raise Invalid("after", _("The time to start from must be in the years 1970 to 2100."))
    return after.astimezone(UTC)
