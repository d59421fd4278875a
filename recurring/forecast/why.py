"""Answering "why didn't this appear on Tuesday?" in words."""

from datetime import date, datetime, time

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.engine.claimed import due_of, pause_end, place_of_days
from recurring.forecast.forecast import Forecast
from recurring.forecast.why_flexible import why_for_a_chore, why_for_a_quota
from recurring.forecast.why_todo import todo_for, what_became_of
from recurring.i18n import N_, _
from recurring.i18n.dates import clock_time, long_date
from recurring.invalid import YEARS, Invalid
from recurring.occurrences.chores import is_chore
from recurring.occurrences.series import Series
from recurring.schedule import JUST, Occurrence, Place, Schedule, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.moved_ends import has_slipped
from recurring.schedule.warnings import uses_holidays
from recurring.storage.db import session
from recurring.tasks.due_within import as_range
from recurring.tasks.handovers import unseen_by
from recurring.tasks.leader_titles import titled
from recurring.tasks.pauses import Pause
from recurring.tasks.roster import is_day_off
from recurring.tasks.run import IS_NO_NOTE, RETRYING, Run, log_of, run_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_MOST_RUNS = 50
_RUNS = {
    "queued": N_("Its run is waiting to start."),
    "running": N_("It is running."),
    "succeeded": N_("Its run succeeded."),
    "failed": N_("Its run failed."),
    "skipped": N_("It was skipped."),
}


def why(user: User, task: Task, day: date, now: datetime) -> str:
    """Returns a few sentences that say what became, or will become, of a task on a day."""
    if day.year not in YEARS:
        raise Invalid("day", _("The day must be in the years 1970 to 2199."))
    try:
        return _Question(user, task, day, now).answer()
    except ScheduleError:
        return _("Its schedule cannot be worked out. Edit it to fix that.")


class _Question:
    """One question about one task and day. Its methods return sentences of the answer."""

    def __init__(self, user: User, task: Task, day: date, now: datetime) -> None:
        self._user = user
        self._task = task
        self._day = day
        self._now = now
        self._calendar = calendar_of(task)
        self._day_start = datetime.combine(day, time.min)
        self._day_end = datetime.combine(day, time.max)
        self._unseen = unseen_by(user, Task.id == task.id)[task.id]

    def answer(self) -> str:
        task = self._task
        if stored(task.schedule).is_quota and not self._unseen.hides(self._day):
            said = why_for_a_quota(self._user, task, self._day, self._now)
            if said:
                return said
        todo = todo_for(self._user, task, self._day)
        if todo:
            return self._with_mishaps(self._what_became_of(todo), apart_from=todo.scheduled_for)
        if self._day < self._calendar.today(task.created_at):
            return _(
                "It did not exist yet. It was created on {day}.", day=self._date(task.created_at)
            )
        coming = self._to_come(Forecast.of(task, self._now))
        if coming:
            return self._with_mishaps(coming)
        if stored(task.schedule).waits_for_done and not self._unseen.hides(self._day):
            said = why_for_a_chore(self._user, task, self._day, self._now)
            if said:
                return said
        return self._why_not()

    def _with_mishaps(self, said: str, apart_from: datetime | None = None) -> str:
        """Returns `said`, followed by a sentence for each other kind of skip or failure that day.

        `apart_from` is the time of the occurrence that `said` already describes.
        """
        # On a day with several occurrences, the question is likely about one that went wrong.
        if stored(self._task.schedule).rule.whole_day:
            return said
        mishaps = self._runs().where(Run.status.in_(("skipped", "failed")) | RETRYING)
        # Each outcome is told once, with the time of the earliest run that had it.
        by_outcome: dict[tuple[str, str | None], str] = {}
        for run in session.scalars(mishaps.limit(_MOST_RUNS)):
            if run.due_at != apart_from and run.local:
                by_outcome[run.status, run.reason] = self._mishap(run, run.local)
        return " ".join([said, *by_outcome.values()])

    def _mishap(self, run: Run, local: datetime) -> str:
        is_that_day = local.date() == self._day
        if run.retry_at:
            said = _("The run at {time} failed, and will be tried again.", time=clock_time(local))
        elif run.status == "failed" and is_that_day:
            said = _("The run at {time} failed.", time=clock_time(local))
        elif run.status == "failed":
            said = _("An earlier run failed.")
        elif is_that_day:
            said = _("The one at {time} was skipped.", time=clock_time(local))
        else:
            said = _("An earlier one was skipped.")
        return _with_reason(said, run)

    def _what_became_of(self, todo: Todo) -> str:
        run = run_of(todo)
        if run and run.status == "skipped":
            return self._outcome(run)
        return what_became_of(self._user, todo, self._day, self._now)

    def _to_come(self, forecast: Forecast) -> str | None:
        """Says when the day's occurrence will arrive, or returns None if none is forecast."""
        found = (each for each in forecast.from_day(self._day) if each.seen.date() >= self._day)
        each = next(found, None)
        if each is None or each.seen.date() != self._day:
            return None
        if each.day > self._day and each.day > self._calendar.today(self._now):
            return _("It will be added on {day}, when the pause ends.", day=long_date(each.day))
        if each.at > self._now:
            return _("It is still to come.")
        return _("It is due, and is waiting for Recurring to catch up.")

    def _why_not(self) -> str:
        """Says why the day has no to-do, and none is forecast."""
        task = self._task
        schedule = stored(task.schedule)
        place = self._calendar.place(task.zone)
        days_place = place_of_days(task, self._calendar)
        start = start_of(self._day, days_place)
        end = start_of(self._day + DAY, days_place)
        # This is the day's first occurrence under the present schedule, if it has one.
        named = next(schedule.after(start - JUST, place), None)
        if named and named.at >= end:
            named = None
        at = named.at if named else start
        changed_since = task.schedule_set_at > max(task.created_at, at)

        run = session.scalar(self._runs().limit(1))
        if not run and self._unseen.hides(self._day):
            return _("That was before it came to this list, so it is not in your history.")
        has_no_days = schedule.is_undated or schedule.counts_from_ping
        if run and (named or changed_since or has_no_days or not run.through):
            return self._with_mishaps(self._outcome(run), apart_from=run.due_at)
        if has_no_days and not changed_since:
            return self._halted(at) or self._nothing_set_it_off(place, is_over=end <= self._now)
        if not (named or changed_since or schedule.waits_for_done):
            return self._not_scheduled(start, place)

        halted = self._halted(at)
        if halted:
            return halted
        if named and at <= task.created_at and not schedule.rule.whole_day:
            return _("It was created later that day, after its time had passed.")
        if changed_since:
            changed_on = self._date(task.schedule_set_at)
            return _("Nothing was recorded. The schedule was changed on {day}.", day=changed_on)
        return self._not_expected(named)

    def _nothing_set_it_off(self, place: Place, is_over: bool) -> str:
        """Says why a task that has no days of its own has nothing for the day."""
        schedule = titled(self._task)
        if schedule.counts_from_ping and is_over:
            said = _("No ping came that day, and none was due.")
        elif schedule.counts_from_ping:
            said = _("No ping is due that day, as things stand.")
        elif is_over:
            said = _("Nothing set it off for that day.")
        else:
            said = _("Nothing has set it off yet.")
        return f"{said} {_schedule_is(schedule.summary(place))}"

    def _not_scheduled(self, start: datetime, place: Place) -> str:
        """Says that the schedule does not name the day, or that a range of days holds it."""
        schedule = stored(self._task.schedule)
        began = self._first_day_of_range(schedule, start, place)
        if began:
            then = _Question(self._user, self._task, began, self._now).answer()
            covered = _("That day is covered by the to-do for {day}.", day=long_date(began))
            return f"{covered} {then}"
        sentences = (
            _("It is not scheduled for that day."),
            _holiday_behind(self._day, schedule, place),
            _schedule_is(schedule.summary(place)),
        )
        return " ".join(filter(None, sentences))

    def _first_day_of_range(self, schedule: Schedule, start: datetime, place: Place) -> date | None:
        """Returns the first day of the range of days that holds the day, if one does."""
        if not self._task.due_within:
            return None
        first = next(as_range(schedule, self._task.due_within).upcoming(start, place), None)
        if first is None or first.wall.date() >= self._day:
            return None
        return first.wall.date()

    def _not_expected(self, named: Occurrence | None) -> str:
        """Says why the forecast leaves the day out, when the log does not explain it."""
        task = self._task
        if self._to_come(Forecast.if_kept_up(task, self._now)):
            return _("It will be added only if the one before it is done or skipped by then.")
        if named is None and self._is_put_off():
            if task.is_personal:
                return _("The person it is for is away that day, so it waits until they are back.")
            return _("That day is in a vacation, so anything due then waits until it ends.")
        if named is None:
            return _("It is not due that day. Each one is counted from when the last was done.")
        if Series(due_of(task, self._calendar)).is_dropped(named):
            if task.is_personal:
                return _("The person it is for is away that day, so it is left out.")
            return _("That day is in a vacation, so it is left out.")
        return _("Nothing was recorded for that day. Reasons are kept for 90 days.")

    def _is_put_off(self) -> bool:
        """Says whether a vacation on that day postpones this after-completion task."""
        task = self._task
        place = self._calendar.place(task.zone)
        then = Occurrence(start_of(self._day, self._calendar.place()), self._day_start)
        is_away = is_day_off(task, self._calendar, self._day) and not task.essential
        return is_away and is_chore(then, stored(task.schedule), place)

    def _runs(self) -> sa.Select[Run]:
        """Returns a query for the runs on the day, including any that cover a range of days."""
        first = sa.func.coalesce(Run.seen, Run.wall)
        covers = (
            first <= self._day_end,
            sa.func.coalesce(Run.seen_through, first) >= self._day_start,
        )
        # A short period says nothing of any one of its days.
        told = (Run.reason.is_distinct_from("short"), IS_NO_NOTE)
        return log_of(self._user, self._task).where(*covers, *told)

    def _outcome(self, run: Run) -> str:
        if run.status == "succeeded" and not run.target:
            return _("It was added, but has since been moved to someone else’s list.")
        if run.reason == "by_owner":
            return str(run.why)
        if run.retry_at:
            at = clock_time(self._calendar.local(run.retry_at))
            return _("Its run has failed so far, and will be tried again at {time}.", time=at)
        said = _(_RUNS[run.status])
        if run.status == "succeeded" and run.attempts:
            said = _("Its run succeeded on a retry.")
        if run.status == "skipped" and not self._task.automation:
            said = _("It was due, but was not added.")
        return _with_reason(said, run)

    def _halted(self, at: datetime) -> str | None:
        """Says that the task was paused or stopped at that time, or returns None if it was not."""
        task = self._task
        covering = (Pause.task_id == task.id, Pause.started_at <= at, Pause.ended_at > at)
        pause = session.scalar(sa.select(Pause).where(*covering, Pause.state != "away").limit(1))
        # A member is not told of the time before the task came to their list.
        seen_part = self._unseen.seen_part(pause.started_at, pause.ended_at) if pause else None
        if pause and seen_part:
            since, until = map(self._date, seen_part)
            if pause.state == "stopped":
                return _("It was stopped from {first} to {last}.", first=since, last=until)
            return _("It was paused from {first} to {last}.", first=since, last=until)
        ends = pause_end(task, self._calendar)
        if task.halted_at and task.halted_at <= at and not (ends and ends <= at):
            since = self._date(self._unseen.first_seen(task.halted_at))
            if task.state == "stopped":
                return _("It has been stopped since {day}.", day=since)
            return _("It has been paused since {day}.", day=since)
        return None

    def _date(self, moment: datetime) -> str:
        return long_date(self._calendar.today(moment))


def _with_reason(said: str, run: Run) -> str:
    # "error" adds nothing to "failed".
    if run.reason in (None, "error"):
        return said
    return f"{said} {run.why}"


def _schedule_is(summary: str) -> str:
    return _("Schedule: {schedule}.", schedule=summary)


def _holiday_behind(day: date, schedule: Schedule, place: Place) -> str | None:
    """Returns a sentence to add if a holiday is why the schedule lacks this day, or None."""
    if has_slipped(schedule, day, place):
        return _("A public holiday that week moves it to the next day.")
    if uses_holidays(schedule) and place.is_holiday(day):
        return _("That is a public holiday.")
    return None
