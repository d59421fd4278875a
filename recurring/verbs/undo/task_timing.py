"""Reschedules a task after Undo has restored its columns.

It moves the occurrences that were taken ahead of their time, and then sets the next run.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.changes.record import Change
from recurring.changes.reversal import Reversal
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar, follow_schedule, follow_zone
from recurring.occurrences.grace import EARLIEST_PING
from recurring.occurrences.record import Record
from recurring.schedule import JUST, Occurrence, stored
from recurring.storage.db import count, session
from recurring.tasks import fields
from recurring.tasks.pauses import Pause
from recurring.tasks.run import PING, Run
from recurring.tasks.task import Task
from recurring.verbs.undo.task_fields import NEXT_RUN_COLUMNS, TIMING_COLUMNS


class TaskTimingUndo:
    """Reschedules one task. Create it before the task's columns are restored."""

    def __init__(
        self,
        user: User,
        task: Task,
        change: Change,
        reversal: Reversal,
        now: datetime,
        old_calendar: Calendar,
    ) -> None:
        self._task = task
        self._change = change
        self._reversal = reversal
        self._now = now

        # "Old" is how things stood just before the Undo.
        self._old_calendar = old_calendar
        self._old_schedule = fields.workable(task)

        self._erased: list[datetime] = []
        """The instants of the occurrences whose runs have been erased."""

        has_later_timing = reversal.changed_later(task) & TIMING_COLUMNS
        has_later_calendar = reversal.changed_later(user) & {*Calendar._fields}
        self._timing_untouched = not (has_later_timing or has_later_calendar)
        """Whether no later change has touched the task's timing or the account's calendar."""
        has_moved_on = reversal.is_overtaken(task, NEXT_RUN_COLUMNS)
        self._next_run_untouched = self._timing_untouched and not has_moved_on
        """Whether `_timing_untouched` holds, and the next run is still where the change left it."""

        before = {name: getattr(task, name) for name in NEXT_RUN_COLUMNS}
        before |= reversal.before(task, NEXT_RUN_COLUMNS)
        self._pending_before: Occurrence | None = None
        """The occurrence that the task was waiting for before the change."""
        if before["next_run_at"] and before["next_run_wall"]:
            self._pending_before = Occurrence(before["next_run_at"], before["next_run_wall"])
        self._was_owed_before: bool = before["next_run_owed"]

    def note_erased(self, run: Run) -> None:
        """Notes that a run which the change added is being erased."""
        if run.scheduled_for:
            self._erased.append(run.scheduled_for)
        # The occurrence may arrive again. Do not resend the reminders that it has already had.
        self._task.reminders_set_at = self._now

    def put_back_owed_turn(self, run: Run) -> None:
        """Restores a run's `owes_turn`, unless the task's next run or timing has changed since."""
        if self._next_run_untouched:
            before = self._reversal.before(run, ["owes_turn"])
            run.owes_turn = before.get("owes_turn", run.owes_turn)

    def reschedule(self, next_runs: NextRuns, restored: set[str]) -> None:
        """Brings the task's records and next run into line with the `restored` columns."""
        if self._task.deleted_at:
            self._task.clear_next_run()
        elif fields.workable(self._task):
            self._move_occurrences(next_runs, restored)
            self._set_next_run(next_runs, restored)

    def _move_occurrences(self, next_runs: NextRuns, restored: set[str]) -> None:
        """Moves the task's occurrences to its restored schedule, zone and calendar."""
        task = self._task
        calendar = calendar_of(task)
        old_calendar = self._old_calendar
        have_times_moved = (
            restored & {"schedule", "zone"}
            or old_calendar.zone != calendar.zone
            or old_calendar.holidays != calendar.holidays
        )
        if have_times_moved and self._old_schedule and self._timing_untouched:
            # Move the occurrences that the change moved back to their recorded times. Those taken
            # since are matched to the restored schedule below.
            next_runs.records.move_and_pin(
                task, self._change.at, self._where_it_was, self._old_schedule
            )
        follow_calendar(next_runs, task, old_calendar, is_undone=True)
        if "schedule" in restored:
            since_then = None if task.automation else self._change.at
            follow_schedule(next_runs, task, self._old_schedule, since_then)
        if restored & {"zone", "deleted_at"}:
            follow_zone(next_runs, task)

    def _where_it_was(self, each: Record) -> Record | None:
        """Returns a record as it was before the change, or None if the change did not move it."""
        times = ["due_at", "wall", "seen", "whole_day"]
        before = self._reversal.row_before(Run, each.run_id, times)
        if not before:
            return None
        at = before.get("due_at", each.occurrence.at)
        wall = before.get("wall", each.occurrence.wall)
        whole_day = before.get("whole_day", each.whole_day)
        if whole_day is None:
            whole_day = stored(self._task.schedule).rule.whole_day
        return each.moved_to(Occurrence(at, wall), whole_day)

    def _set_next_run(self, next_runs: NextRuns, restored: set[str]) -> None:
        """Restores the recorded next run if nothing has moved it since, or else works it out."""
        task = self._task
        pending = self._pending_before
        can_restore = self._next_run_untouched and "next_run_at" in self._reversal.fields(task)
        if stored(task.schedule).waits_for_done:
            awaited = pending if can_restore else None
            next_runs.start_from(task, task.schedule_set_at, awaited=awaited)
        elif task.is_halted or (task.automation and (restored or self._erased)):
            # Halted tasks and automations do not catch up. A monitor goes on waiting for the same
            # ping, unless that ping has arrived.
            if pending and self._was_pinged_for(pending):
                pending = None
            next_runs.start_from(task, self._now, awaited=pending)
        elif can_restore:
            next_runs.wait_for(task, pending, owed=self._was_owed_before)
        elif restored & {"state", "deleted_at", "schedule"}:
            next_runs.start_from(task, self._start_of_catching_up())
        elif self._erased:
            # Start from the earliest erased occurrence. If its time has passed, it arrives late.
            since = max(min(self._erased) - JUST, task.schedule_set_at)
            next_runs.start_from(task, min(since, self._now))
        else:
            next_runs.carry_on(task)

    def _start_of_catching_up(self) -> datetime:
        """Returns the time of the change, or that of a later new schedule or end of a pause."""
        task = self._task
        since = max(self._change.at, task.schedule_set_at)
        last_resumed = sa.select(sa.func.max(Pause.ended_at)).where(Pause.task_id == task.id)
        resumed_at = session.scalar(last_resumed)
        if resumed_at:
            return max(since, resumed_at)
        return since

    def _was_pinged_for(self, occurrence: Occurrence) -> bool:
        pings = (Run.task_id == self._task.id, Run.target == PING)
        return count(Run, *pings, Run.due_at >= occurrence.at - EARLIEST_PING) > 0
