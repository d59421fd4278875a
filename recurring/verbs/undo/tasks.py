"""Undoes a change to one task: restores its fields, and then works out its next run from them.

A column is "overtaken" if it has been written again since the change. Undo does not restore it.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, owner_of, visible_to
from recurring.accounts.user import User
from recurring.changes.record import Change
from recurring.changes.reversal import Reversal
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar, follow_schedule, follow_zone
from recurring.occurrences.making import Text
from recurring.occurrences.record import Record
from recurring.occurrences.redating import Offsets, follow_offsets
from recurring.schedule import JUST, Occurrence, stored
from recurring.schedule.clock_changes import MINUTE
from recurring.storage import bulk
from recurring.storage.db import count, session
from recurring.tasks import allowance, fields
from recurring.tasks.action import clean_action, without_secrets
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.pauses import Pause
from recurring.tasks.run import PING, Run, drop_queued
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo
from recurring.verbs.following import Inherited, copy_to_open_todos, erase_with_its_run
from recurring.verbs.lists.moving import put_in_list
from recurring.verbs.undo.turns import give_out_missed_turns

_NEXT_RUN = ("next_run_at", "next_run_wall", "next_run_owed")
DERIVED_COLUMNS = {"state", "turn_progress", *_NEXT_RUN}
"""The columns that are worked out from others, and that nobody sets."""
_UNDO_GROUPS = TASK_FIELDS.undo_groups()
# The columns that decide when a task next runs.
_TIMING = {
    *_UNDO_GROUPS["schedule"],
    *_UNDO_GROUPS["pause"],
    *("zone", "if_open", "days_early", "essential", "deleted_at"),
}


class TaskUndo:
    """Reverses what one change did to one task, in two steps.

    Call `put_back_fields` first, and `finish_all` once the to-dos and runs are restored too. The
    `_put_back…` methods return a sentence for each thing that they could not restore.
    """

    def __init__(
        self,
        user: User,
        task: Task,
        change: Change,
        reversal: Reversal,
        now: datetime,
        old_calendar: Calendar,
    ) -> None:
        self._user = user
        self._task = task
        self._change = change
        self._reversal = reversal
        self._now = now

        # "Old" is how things stood just before the Undo.
        self._old_calendar = old_calendar
        self._old_schedule = fields.workable(task)
        has_new_text = bool(reversal.fields(task).keys() & Text._fields)
        self._old_inherited = Inherited.of(task, with_text=has_new_text)
        self._old_offsets = Offsets.of(task)

        self._restored: set[str] = set()
        """The columns that have been put back."""
        self._erased: list[datetime] = []
        """The instants of the occurrences whose runs have been erased."""
        self.stays = False
        """Whether the task's timing could not be restored, so its new to-dos and runs are kept."""

        self._is_new = reversal.added(task)
        self._timing_untouched = not (
            reversal.changed_later(task) & _TIMING
            or reversal.changed_later(user) & {*Calendar._fields}
        )
        """Whether no later change has touched the task's timing or the account's calendar."""
        has_moved_on = reversal.is_overtaken(task, _NEXT_RUN)
        self._next_run_untouched = self._timing_untouched and not has_moved_on
        """Whether `_timing_untouched` holds, and the next run is still where the change left it."""
        self._next_run_before = {name: getattr(task, name) for name in _NEXT_RUN}
        self._next_run_before |= reversal.before(task, _NEXT_RUN)

    def put_back_fields(self) -> list[str]:
        """Restores the task's columns. Returns a sentence for each that could not be restored."""
        task = self._task
        reversal = self._reversal
        if self._is_new:
            return self._delete_new_task()
        not_restored = self._put_back_list()
        not_restored += self._put_back_turns()
        if "action" in reversal.fields(task):
            not_restored += self._put_back_action()
        for label, names in _UNDO_GROUPS.items():
            before = reversal.before(task, names)
            if not before:
                continue
            # Columns that this Undo has just restored look overtaken, so ignore those.
            if reversal.is_overtaken(task, names) and self._restored.isdisjoint(names):
                not_restored.append(f"The {label} of “{task.title}” has been changed since.")
                if _TIMING.intersection(names):
                    self.stays = True
                continue
            if task.deleted_at and "deleted_at" in before:
                allowance.require_room(allowance.task_count(owner_of(task)))
                task.restored_at = self._now
            if "halted_at" in names:
                before |= reversal.before(task, ["state"])
            for name, value in before.items():
                setattr(task, name, value)
            self._restored.update(before)
        fields.check_automation(task)
        return not_restored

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

    @staticmethod
    def finish_all(undos: Sequence["TaskUndo"]) -> None:
        """Brings each task's to-dos, records and next run into line with its restored fields."""
        if not undos:
            return
        deleted_ids = [undo._task.id for undo in undos if undo._is_new and undo._task.deleted_at]
        if deleted_ids:
            untouched = sa.select(Todo).where(
                Todo.is_open(), Todo.touched_at.is_(None), bulk.among(Todo.task_id, deleted_ids)
            )
            for todo in session.scalars(untouched).all():
                erase_with_its_run(todo)
        by_owner = NextRuns.by_owner([undo._task for undo in undos], undos[0]._now)
        for owner_id, next_runs in by_owner.items():
            with next_runs.records.batching():
                for undo in undos:
                    if undo._task.user_id == owner_id:
                        undo._finish(next_runs)

    def _put_back_list(self) -> list[str]:
        """Moves the task back to its old list. `_finish` reschedules it for that calendar."""
        task = self._task
        before = self._reversal.before(task, ["list_id"])
        if not before:
            return []
        list_id = before["list_id"]
        is_there = count(TodoList, TodoList.id == list_id, visible_to(TodoList, self._user.id))
        if self._reversal.is_overtaken(task, ["list_id"]):
            return [f"The list of “{task.title}” has been changed since."]
        if list_id and not is_there:
            return [f"“{task.title}” stays where it is, since you no longer have its old list."]
        if task.turns and "turns" in self._reversal.changed_later(task):
            return [f"“{task.title}” stays in its list, since it has been given turns there."]
        put_in_list(self._user, task, list_id, self._now)
        self._restored.add("list_id")
        return []

    def _put_back_turns(self) -> list[str]:
        """Restores who takes turns. Turns that have been given out since the change are kept."""
        task = self._task
        reversal = self._reversal
        before = reversal.before(task, ("turns", "turn_by", "turn_progress"))
        if not before:
            return []
        # Moving the task back to its list cleared its turns, so they look overtaken but are not.
        is_moved = "list_id" in self._restored
        if reversal.is_overtaken(task, ("turns", "turn_by")) and not is_moved:
            return [f"The turns of “{task.title}” have been changed since."]
        turns = read_turns(
            before.get("turns", task.turns) or "",
            before.get("turn_by", task.turn_by),
            before.get("turn_progress", task.turn_progress),
        )
        if reversal.is_overtaken(task, ["turn_progress"]) and not is_moved:
            turns = task.its_turns.changed(turns.order, turns.by)
        elif "turns" not in before and not is_moved:
            # An occurrence that this change took may stay taken, and must still use its turn.
            turns = turns._replace(has_begun=task.its_turns.has_begun)
        gone = set(turns.order) - {each.id for each in members_of(task.list_id)}
        if gone:
            turns = turns.without(gone)
        fields.set_turns(task, turns)
        return []

    def _delete_new_task(self) -> list[str]:
        """Deletes a task that the change added, unless a person has changed it since."""
        task = self._task
        if self._reversal.changed_later(task) - DERIVED_COLUMNS:
            self.stays = True
            return [f"“{task.title}” is kept, since it has been changed."]
        task.deleted_at = self._now
        return []

    def _put_back_action(self) -> list[str]:
        """Restores the task's action, except for HTTP header values, which are never recorded."""
        task = self._task
        before, after = self._reversal.fields(task)["action"]
        is_unchanged = _settings_of(without_secrets(task.action)) == _settings_of(after)
        if not is_unchanged or "action" in self._reversal.changed_later(task):
            return [f"What “{task.title}” does has been changed since."]
        old_kind = task.kind
        fields.set_action(task, clean_action(self._user, _settings_of(before), task.action))
        if task.kind != old_kind:
            self._restored.update(("automation", "missed"))
        lost_headers = after.get("changed_headers")
        if lost_headers:
            return [f"Header values are not kept for Undo. Enter {', '.join(lost_headers)} again."]
        return []

    def _finish(self, next_runs: NextRuns) -> None:
        task = self._task
        calendar = calendar_of(task)
        # Older to-dos are restored from the change's edits. To-dos that arrived after the change
        # have no such edits, so copy the restored fields to them.
        copy_to_open_todos(task, self._old_inherited, self._now, Todo.created_at > self._change.at)
        if "list_id" in self._restored and task.turns:
            give_out_missed_turns(task, self._change.at, self._now)
        follow_offsets(task, self._old_offsets, self._now)
        if task.deleted_at:
            task.clear_next_run()
        elif fields.workable(task):
            self._move_occurrences(next_runs, calendar)
            self._set_next_run(next_runs)
        self._drop_unwanted_runs()

    def _move_occurrences(self, next_runs: NextRuns, calendar: Calendar) -> None:
        """Moves the task's occurrences to its restored schedule, zone and calendar."""
        task = self._task
        old_calendar = self._old_calendar
        have_times_moved = (
            self._restored & {"schedule", "zone"}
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
        if "schedule" in self._restored:
            since_then = None if task.automation else self._change.at
            follow_schedule(next_runs, task, self._old_schedule, since_then)
        if self._restored & {"zone", "deleted_at"}:
            follow_zone(next_runs, task)

    def _drop_unwanted_runs(self) -> None:
        """Drops the queued run if the task is now deleted, halted or no longer an automation."""
        task = self._task
        if "automation" in self._restored and task.kind != "automation":
            drop_queued("changed", Run.task_id == task.id)
        if not task.automation:
            return
        if task.deleted_at:
            drop_queued("deleted", Run.task_id == task.id)
        elif task.is_halted and "state" in self._restored:
            drop_queued(task.state, Run.task_id == task.id)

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

    def _set_next_run(self, next_runs: NextRuns) -> None:
        """Restores the recorded next run if nothing has moved it since, or else works it out."""
        task = self._task
        now = self._now
        schedule = fields.workable(task)
        at = self._next_run_before["next_run_at"]
        wall = self._next_run_before["next_run_wall"]
        pending = Occurrence(at, wall) if at and wall else None
        can_restore = self._next_run_untouched and "next_run_at" in self._reversal.fields(task)
        if schedule and schedule.waits_for_done:
            awaited = pending if can_restore else None
            next_runs.start_from(task, task.schedule_set_at, awaited=awaited)
        elif task.is_halted or (task.automation and (self._restored or self._erased)):
            # Halted tasks and automations do not catch up. A monitor goes on waiting for the same
            # ping, unless that ping has arrived.
            if pending and self._was_pinged_for(pending):
                pending = None
            next_runs.start_from(task, now, awaited=pending)
        elif can_restore:
            next_runs.wait_for(task, pending, owed=self._next_run_before["next_run_owed"])
        elif self._restored & {"state", "deleted_at", "schedule"}:
            # Catch up on the occurrences since the change, except those before the end of a later
            # pause.
            since = max(self._change.at, task.schedule_set_at)
            last_resumed = sa.select(sa.func.max(Pause.ended_at)).where(Pause.task_id == task.id)
            resumed_at = session.scalar(last_resumed)
            if resumed_at:
                since = max(since, resumed_at)
            next_runs.start_from(task, since)
        elif self._erased:
            # Start from the earliest erased occurrence. If its time has passed, it arrives late.
            since = max(min(self._erased) - JUST, task.schedule_set_at)
            next_runs.start_from(task, min(since, now))
        else:
            next_runs.carry_on(task)

    def _was_pinged_for(self, occurrence: Occurrence) -> bool:
        pings = (Run.task_id == self._task.id, Run.target == PING)
        return count(Run, *pings, Run.due_at >= occurrence.at - MINUTE) > 0


def _settings_of(action: dict[str, Any]) -> dict[str, Any]:
    """Returns a copy of an action without its `missing_headers` and `changed_headers` keys."""
    left_out = ("missing_headers", "changed_headers")
    return {name: value for name, value in action.items() if name not in left_out}
