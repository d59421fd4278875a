"""Answering "why didn't this appear on Tuesday?" in words."""

from datetime import date, datetime, time

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.engine.claimed import due_of, pause_end, place_of_days
from recurring.forecast.forecast import Forecast
from recurring.invalid import YEARS, Invalid
from recurring.occurrences.chores import is_chore
from recurring.occurrences.series import Series
from recurring.reminders.delivery import reminders_of
from recurring.schedule import JUST, Occurrence, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.warnings import uses_holidays
from recurring.schedule.words import long_date
from recurring.storage.db import session
from recurring.tasks.handovers import unseen_by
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
    if day.year not in YEARS:
        raise Invalid("day", "The day must be in the years 1970 to 2199.")
    try:
        return _Question(user, task, day, now).answer()
    except ScheduleError:
        return "Its schedule cannot be worked out. Edit the task to mend it."


class _Question:
    def __init__(self, user: User, task: Task, day: date, now: datetime) -> None:
        self._user, self._task, self._day, self._now = user, task, day, now
        self._calendar = calendar_of(task)
        self._hours = datetime.combine(day, time.min), datetime.combine(day, time.max)
        self._unseen = unseen_by(user, Task.id == task.id)[task.id]

    def answer(self) -> str:
        task = self._task
        that_day = (
            Todo.task_id == task.id,
            Todo.filled_for.between(*self._hours),
            visible_to(Todo, self._user.id),
        )
        if todo := session.scalar(
            sa.select(Todo).where(*that_day).order_by(Todo.id.desc()).limit(1)
        ):
            return self._with_mishaps(self._what_became_of(todo), but=todo.scheduled_for)
        if self._day < self._calendar.today(task.created_at):
            return f"The task did not exist yet: it was made on {self._date(task.created_at)}."
        coming = self._to_come(Forecast.of(task, self._now))
        return self._with_mishaps(coming) if coming else self._why_not()

    def _with_mishaps(self, said: str, but: datetime | None = None) -> str:
        """On a day with several occurrences, the question is likely about one that went wrong."""
        if stored(self._task.schedule).rule.whole_day:
            return said
        wrong = self._runs().where(Run.status.in_(("skipped", "failed")))
        found = dict[str, str]()
        for run in session.scalars(wrong.limit(_MOST_RUNS)):
            if run.due_at != but and run.local:
                when = f"At {run.local:%H:%M}" if run.local.date() == self._day else "Earlier"
                found[self._outcome(run)] = when
        return " ".join([said, *(f"{when}: {n[0].lower()}{n[1:]}" for n, when in found.items())])

    def _what_became_of(self, todo: Todo) -> str:
        if (run := run_of(todo)) and run.status == "skipped":
            return self._outcome(run)
        arrived, today = (self._calendar.today(each) for each in (todo.created_at, self._now))
        late = f", late, on {long_date(arrived)}" if arrived > self._day else ""
        if todo.deleted_at:
            fate = f"It was deleted on {self._date(todo.deleted_at)}."
        elif todo.closed_at:
            fate = f"It was marked {todo.state} on {self._date(todo.closed_at)}."
        elif (shows := todo.shows_on or todo.due_date) and shows > today:
            fate = f"It is under Upcoming, for {long_date(max(shows, todo.due_date or shows))}."
        else:
            fate = "It is still open."
        return " ".join([f"It did appear{late}. {fate}", *self._reminders(todo)])

    def _reminders(self, todo: Todo) -> list[str]:
        said = []
        for each in reminders_of(self._user, todo.id):
            at = self._user.calendar.local(each.tried_at or each.created_at)
            outcome = _OUTCOMES[each.status]
            said.append(
                f"A reminder {outcome} {at:%H:%M} on {long_date(at)}. {each.why or ''}".strip()
            )
        return list(dict.fromkeys(said))

    def _to_come(self, forecast: Forecast) -> str | None:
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
        task, calendar = self._task, self._calendar
        schedule, place = stored(task.schedule), calendar.place(task.zone)
        start, end = (start_of(self._day + n * DAY, place_of_days(task, calendar)) for n in (0, 1))
        first = next(schedule.after(start - JUST, place), None)
        named = first if first and first.at < end else None
        at = named.at if named else start
        changed_since = task.created_at < task.schedule_set_at > at

        run = session.scalar(self._runs().limit(1))
        if not run and self._unseen.hides(self._day):
            return "That was before the task came to this list, and is not in your log."
        if run and (named or changed_since or not run.through):
            return self._with_mishaps(self._outcome(run), but=run.due_at)
        if not (named or changed_since or schedule.waits_for_done):
            holiday = uses_holidays(schedule) and place.is_holiday(self._day)
            because = " That is a public holiday." if holiday else ""
            return (
                f"It is not scheduled for that day.{because} Schedule: {schedule.summary(place)}."
            )
        if halted := self._halted(at):
            return halted
        if named and at <= task.created_at and not schedule.rule.whole_day:
            return "The task was made later that day, after its time had passed."
        if changed_since:
            changed_on = self._date(task.schedule_set_at)
            return f"Nothing is logged. The schedule was changed on {changed_on}."
        return self._not_expected(named)

    def _not_expected(self, named: Occurrence | None) -> str:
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
        """Of a task that repeats after completion."""
        task = self._task
        place = self._calendar.place(task.zone)
        then = Occurrence(start_of(self._day, self._calendar.place()), self._hours[0])
        is_away = self._calendar.is_away_on(self._day) and not task.essential
        return is_away and is_chore(then, stored(task.schedule), place)

    def _runs(self) -> sa.Select[Run]:
        first = sa.func.coalesce(Run.seen, Run.wall)
        covers = (
            first <= self._hours[1],
            sa.func.coalesce(Run.seen_through, first) >= self._hours[0],
        )
        return log_of(self._user, self._task).where(*covers)

    def _outcome(self, run: Run) -> str:
        if run.status == "skipped":
            return f"It was due, but was skipped. {run.why}"
        if run.status == "succeeded" and not run.target:
            return "It did appear, but has since been moved to someone else’s list."
        verb = f"is {run.status}" if run.status in ("queued", "running") else run.status
        return f"Its run {verb}. {run.why or ''}".strip()

    def _halted(self, at: datetime) -> str | None:
        task = self._task
        covering = (Pause.task_id == task.id, Pause.started_at <= at, Pause.ended_at > at)
        pause = session.scalar(sa.select(Pause).where(*covering).limit(1))
        if pause and (part := self._unseen.seen_part(pause.started_at, pause.ended_at)):
            since, until = map(self._date, part)
            return f"The task was {pause.state} from {since} to {until}, and that is not caught up."
        ends = pause_end(task, self._calendar)
        if task.halted_at and task.halted_at <= at and not (ends and ends <= at):
            since = self._date(self._unseen.first_seen(task.halted_at))
            return f"The task has been {task.state} since {since}."
        return None

    def _date(self, moment: datetime) -> str:
        return long_date(self._calendar.today(moment))
