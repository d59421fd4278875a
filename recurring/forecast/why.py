"""Answering "why didn't this appear on Tuesday?" in words."""

from datetime import date, datetime, time

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.engine.claimed import due_of, pause_end, place_of_days
from recurring.forecast.forecast import Forecast
from recurring.forecast.why_flexible import why_for_a_chore, why_for_a_quota
from recurring.i18n.dates import long_date
from recurring.invalid import YEARS, Invalid
from recurring.occurrences.chores import is_chore
from recurring.occurrences.series import Series
from recurring.reminders.delivery import reminders_of
from recurring.schedule import JUST, Occurrence, Place, Schedule, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.moved_ends import has_slipped
from recurring.schedule.warnings import uses_holidays
from recurring.storage.db import session
from recurring.tasks.due_within import as_range
from recurring.tasks.handovers import unseen_by
from recurring.tasks.leaders import titled
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run, log_of, run_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_MOST_RUNS = 50
_OUTCOMES = {
    "pending": "has been waiting since",
    "sent": "was sent at",
    "failed": "failed at",
    "dropped": "was dropped at",
}


def why(user: User, task: Task, day: date, now: datetime) -> str:
    """Returns a few sentences that say what became, or will become, of a task on a day."""
    if day.year not in YEARS:
        raise Invalid("day", "The day must be in the years 1970 to 2199.")
    try:
        return _Question(user, task, day, now).answer()
    except ScheduleError:
        return "Its schedule cannot be worked out. Edit the task to mend it."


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
        that_day = (
            Todo.task_id == task.id,
            Todo.filled_for.between(self._day_start, self._day_end),
            visible_to(Todo, self._user.id),
        )
        todo = session.scalar(sa.select(Todo).where(*that_day).order_by(Todo.id.desc()).limit(1))
        if todo:
            return self._with_mishaps(self._what_became_of(todo), apart_from=todo.scheduled_for)
        if self._day < self._calendar.today(task.created_at):
            return f"The task did not exist yet: it was made on {self._date(task.created_at)}."
        coming = self._to_come(Forecast.of(task, self._now))
        if coming:
            return self._with_mishaps(coming)
        if stored(task.schedule).is_flexible and not self._unseen.hides(self._day):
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
        mishaps = self._runs().where(Run.status.in_(("skipped", "failed")))
        # Each outcome is told once, with the time of the earliest run that had it.
        when_by_outcome: dict[str, str] = {}
        for run in session.scalars(mishaps.limit(_MOST_RUNS)):
            if run.due_at == apart_from or not run.local:
                continue
            when = f"At {run.local:%H:%M}" if run.local.date() == self._day else "Earlier"
            when_by_outcome[self._outcome(run)] = when
        sentences = [said]
        for outcome, when in when_by_outcome.items():
            sentences.append(f"{when}: {outcome[0].lower()}{outcome[1:]}")
        return " ".join(sentences)

    def _what_became_of(self, todo: Todo) -> str:
        run = run_of(todo)
        if run and run.status == "skipped":
            return self._outcome(run)
        arrived_on = self._calendar.today(todo.created_at)
        arrival = "It did appear."
        if arrived_on > self._day:
            arrival = f"It did appear, late, on {long_date(arrived_on)}."
        return " ".join([arrival, self._state_of(todo), *self._reminders(todo)])

    def _state_of(self, todo: Todo) -> str:
        if todo.deleted_at:
            return f"It was deleted on {self._date(todo.deleted_at)}."
        if todo.closed_at and todo.has_lapsed:
            return (
                "It lapsed, since it was still open when the next one was due, "
                f"and was marked missed on {self._date(todo.closed_at)}. You can still tick it."
            )
        if todo.closed_at:
            return f"It was marked {todo.state} on {self._date(todo.closed_at)}."
        shows_on = todo.shows_on or todo.due_date
        if shows_on and shows_on > self._calendar.today(self._now):
            listed_on = shows_on if todo.flexible else max(shows_on, todo.due_date or shows_on)
            return f"It is under Upcoming, for {long_date(listed_on)}."
        return "It is still open."

    def _reminders(self, todo: Todo) -> list[str]:
        """Returns a sentence for each of the to-do's reminders, with no repeats."""
        said = []
        for each in reminders_of(self._user, todo.id):
            at = self._user.calendar.local(each.tried_at or each.created_at)
            outcome = _OUTCOMES[each.status]
            said.append(
                f"A reminder {outcome} {at:%H:%M} on {long_date(at)}. {each.why or ''}".strip()
            )
        return list(dict.fromkeys(said))

    def _to_come(self, forecast: Forecast) -> str | None:
        """Says when the day's occurrence will arrive, or returns None if none is forecast."""
        found = (each for each in forecast.from_day(self._day) if each.seen.date() >= self._day)
        each = next(found, None)
        if each is None or each.seen.date() != self._day:
            return None
        if each.day > self._day and each.day > self._calendar.today(self._now):
            return f"It will be added on {long_date(each.day)}, when the pause ends."
        if each.at > self._now:
            return "It is still to come."
        return "It is overdue, and waits for the server’s clock."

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
            return "That was before the task came to this list, and is not in your log."
        if run and (named or changed_since or schedule.is_undated or not run.through):
            return self._with_mishaps(self._outcome(run), apart_from=run.due_at)
        if schedule.is_undated and not changed_since:
            summary = titled(task).summary(place)
            said = "Nothing set it off for that day."
            if end > self._now:
                said = "Nothing has set it off yet."
            return self._halted(at) or f"{said} Schedule: {summary}."
        if not (named or changed_since or schedule.waits_for_done):
            began = self._first_day_of_range(schedule, start, place)
            if began:
                then = _Question(self._user, task, began, self._now).answer()
                return f"That day is covered by the to-do for {long_date(began)}. {then}"
            because = _holiday_behind(self._day, schedule, place)
            return (
                f"It is not scheduled for that day.{because} Schedule: {schedule.summary(place)}."
            )
        halted = self._halted(at)
        if halted:
            return halted
        if named and at <= task.created_at and not schedule.rule.whole_day:
            return "The task was made later that day, after its time had passed."
        if changed_since:
            changed_on = self._date(task.schedule_set_at)
            return f"Nothing is logged. The schedule was changed on {changed_on}."
        return self._not_expected(named)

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
            return "It will be added only if the one before it is closed by then."
        if named is None and self._is_put_off():
            return "That day is in a vacation, which puts off whatever falls due in it."
        if named is None:
            return "It is not due that day: each one is counted from when the last was done."
        if Series(due_of(task, self._calendar)).is_dropped(named):
            return "That day is in a vacation. It is left out."
        return "Nothing is logged for it. The log is kept for 90 days."

    def _is_put_off(self) -> bool:
        """Says whether a vacation on that day postpones this after-completion task."""
        task = self._task
        place = self._calendar.place(task.zone)
        then = Occurrence(start_of(self._day, self._calendar.place()), self._day_start)
        is_away = self._calendar.is_away_on(self._day) and not task.essential
        return is_away and is_chore(then, stored(task.schedule), place)

    def _runs(self) -> sa.Select[Run]:
        """Returns a query for the runs on the day, including any that cover a range of days."""
        first = sa.func.coalesce(Run.seen, Run.wall)
        covers = (
            first <= self._day_end,
            sa.func.coalesce(Run.seen_through, first) >= self._day_start,
        )
        # A short period says nothing of any one of its days.
        return log_of(self._user, self._task).where(*covers, Run.reason.is_distinct_from("short"))

    def _outcome(self, run: Run) -> str:
        if run.status == "skipped":
            return f"It was due, but was skipped. {run.why}"
        if run.status == "succeeded" and not run.target:
            return "It did appear, but has since been moved to someone else’s list."
        verb = f"is {run.status}" if run.status in ("queued", "running") else run.status
        return f"Its run {verb}. {run.why or ''}".strip()

    def _halted(self, at: datetime) -> str | None:
        """Says that the task was paused or stopped at that time, or returns None if it was not."""
        task = self._task
        covering = (Pause.task_id == task.id, Pause.started_at <= at, Pause.ended_at > at)
        pause = session.scalar(sa.select(Pause).where(*covering, Pause.state != "away").limit(1))
        # A member is not told of the time before the task came to their list.
        seen_part = self._unseen.seen_part(pause.started_at, pause.ended_at) if pause else None
        if pause and seen_part:
            since, until = map(self._date, seen_part)
            return f"The task was {pause.state} from {since} to {until}, and that is not caught up."
        ends = pause_end(task, self._calendar)
        if task.halted_at and task.halted_at <= at and not (ends and ends <= at):
            since = self._date(self._unseen.first_seen(task.halted_at))
            return f"The task has been {task.state} since {since}."
        return None

    def _date(self, moment: datetime) -> str:
        return long_date(self._calendar.today(moment))


def _holiday_behind(day: date, schedule: Schedule, place: Place) -> str:
    """Returns a sentence to add if a holiday is why the schedule lacks this day, or nothing."""
    if has_slipped(schedule, day, place):
        return " A public holiday that week moves it to the next day."
    if uses_holidays(schedule) and place.is_holiday(day):
        return " That is a public holiday."
    return ""
