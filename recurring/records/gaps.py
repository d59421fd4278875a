"""Says why an occurrence in a Record has no to-do."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime, time

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.engine.claimed import due_of
from recurring.i18n import N_, _
from recurring.occurrences.series import Series
from recurring.records.days import Days
from recurring.records.row import Row
from recurring.schedule import Occurrence
from recurring.storage.db import session
from recurring.tasks.fields import workable
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run, log_of, reason_in_words
from recurring.tasks.tally import tally_of
from recurring.tasks.task import Task

# With these, nobody was meant to do it. With any other reason, it was missed.
_EXCUSED = (
    "vacation",
    "away",
    "travel",
    "came_already",
    "by_owner",
    "paused",
    "stopped",
    "deleted",
)
_HALTS = {"paused": N_("It was paused."), "stopped": N_("It was stopped.")}


class Gaps:
    """The skipped runs, pauses and held days that bear on a range of days."""

    def __init__(self, user: User, task: Task, days: Days) -> None:
        self._task = task
        self._days = days
        runs = log_of(user, task).where(
            Run.scheduled_for <= days.end,
            sa.func.coalesce(Run.through, Run.due_at) >= days.start,
            Run.status.in_(("skipped", "failed")),
            # A short period says nothing of any one of its days.
            Run.reason != "short",
        )
        self._runs = session.scalars(runs).all()[::-1]
        self._stretches = [run for run in self._runs if run.through]
        pauses = sa.select(Pause.state, Pause.started_at, Pause.ended_at).where(
            Pause.task_id == task.id,
            Pause.state != "away",
            Pause.started_at <= days.end,
            Pause.ended_at > days.start,
        )
        self._pauses = session.execute(pauses).all()
        held = (HeldDay.task_id == task.id, HeldDay.day.between(days.first, days.last))
        self._held_days = set(session.scalars(sa.select(HeldDay.day).where(*held)))

    def logged(self) -> Iterator[Row]:
        """Yields a row for the first and the last occurrence of each run."""
        for run in self._runs:
            assert run.reason
            for local, at in ((run.local, run.due_at), (run.seen_through, run.through)):
                if local:
                    is_timed = (local.hour, local.minute) != (0, 0)
                    yield self._because(Row(local, is_timed, "unknown", at), run.reason)

    def held(self) -> Iterator[Row]:
        """Yields a row for each day on which the task waited for its last to-do."""
        for day in self._held_days:
            yield self._because(Row(datetime.combine(day, time.min), False, "missed"), "still_open")

    def short_periods(self, now: datetime) -> Iterator[Row]:
        """Yields a row on the last day of each of a quota's periods that fell short."""
        schedule = workable(self._task)
        if not (schedule and schedule.is_quota):
            return
        now = min(now, self._task.deleted_at or now)
        tally = tally_of(self._task, calendar_of(self._task), now, since=self._days.first)
        said = N_("That week fell short, with {done} of {wanted} done.")
        if tally.rule.unit == "month":
            said = N_("That month fell short, with {done} of {wanted} done.")
        for count in (*tally.ended, *tally.newly_ended()):
            if count.owed:
                why = _(said, done=count.done, wanted=count.wanted)
                local = datetime.combine(count.last, time.min)
                yield Row(local, False, "missed", reason="short", why=why)

    def explained(self, row: Row) -> Row:
        """Returns an occurrence that made no to-do, with the reason if that is known."""
        assert row.at
        reason = self._logged_for(row.local, row.at) or self._halt_at(row.at)
        if not reason and row.day in self._held_days:
            reason = "still_open"
        reason = reason or self._still_pending(Occurrence(row.at, row.local))
        return self._because(row, reason) if reason else row

    def _logged_for(self, local: datetime, at: datetime) -> str | None:
        # Local times come first, since the zone of the time may be forgotten.
        place = bisect_right(self._stretches, local, key=lambda run: run.local or local)
        if place and local <= (self._stretches[place - 1].seen_through or datetime.min):
            return self._stretches[place - 1].reason
        place = bisect_right(self._stretches, at, key=lambda run: run.due_at)
        if place and at <= (self._stretches[place - 1].through or at):
            return self._stretches[place - 1].reason
        return None

    def _halt_at(self, at: datetime) -> str | None:
        task = self._task
        if task.is_halted and task.halted_at and task.halted_at <= at:
            return task.state
        return next((state for state, start, end in self._pauses if start <= at < end), None)

    def _still_pending(self, each: Occurrence) -> str | None:
        """Returns the reason that a vacation's day will be logged with, once it is over."""
        task = self._task
        if not task.pending or each.at < task.pending.at:
            return None
        if not Series(due_of(task, calendar_of(task))).is_dropped(each):
            return None
        return "away" if task.is_personal else "vacation"

    def _because(self, row: Row, reason: str) -> Row:
        why = _(_HALTS[reason]) if reason in _HALTS else reason_in_words(reason, self._task)
        state = "skipped" if reason in _EXCUSED else "missed"
        return row._replace(state=state, reason=reason, why=why)
