"""Undo's work on one task: its fields go back, and then its next run follows them."""

from collections.abc import Sequence
from datetime import datetime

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
from recurring.verbs.following import Inherited, erase_with_its_run, pass_on
from recurring.verbs.lists.moving import put_in_list
from recurring.verbs.undo.turns import give_out_missed_turns

_NEXT_RUN = ("next_run_at", "next_run_wall", "next_run_owed")
FOLLOWS = {"state", "turn_progress", *_NEXT_RUN}
"""The columns that follow from others, and that nobody sets."""
_UNDO_GROUPS = TASK_FIELDS.undo_groups()
# The columns that decide when it next runs.
_TIMING = {
    *_UNDO_GROUPS["schedule"],
    *_UNDO_GROUPS["pause"],
    *("zone", "if_open", "days_early", "essential", "deleted_at"),
}


class TaskUndo:
    def __init__(
        self, user: User, task: Task, change: Change, record: Reversal, now: datetime, was: Calendar
    ) -> None:
        """`was` is its calendar before anything went back."""
        self._user, self._task, self._was, self._now = user, task, was, now
        self._change, self._record = change, record
        self._schedule = fields.workable(task)
        self._inherited = Inherited.of(task, bool(record.fields(task).keys() & Text._fields))
        self._back: set[str] = set()
        self._erased: list[datetime] = []
        self._offsets = Offsets.of(task)
        self._is_new = record.added(task)
        self.stays = False
        """Whether what the change did to its timing has to stay."""
        self._is_latest = not (
            record.changed_later(task) & _TIMING or record.changed_later(user) & {*Calendar._fields}
        )
        self._has_not_moved = self._is_latest and not record.is_overtaken(task, _NEXT_RUN)
        self._next_run = {name: getattr(task, name) for name in _NEXT_RUN}
        self._next_run |= record.before(task, _NEXT_RUN)

    def put_back_fields(self) -> list[str]:
        task, record = self._task, self._record
        if self._is_new:
            return self._take_back()
        left = self._put_back_list() + self._put_back_turns()
        left += self._put_back_action() if "action" in record.fields(task) else []
        for called, names in _UNDO_GROUPS.items():
            if not (before := record.before(task, names)):
                continue
            if record.is_overtaken(task, names) and not self._back & {*names}:
                left.append(f"The {called} of “{task.title}” has been changed since.")
                self.stays |= not _TIMING.isdisjoint(names)
                continue
            if task.deleted_at and "deleted_at" in before:
                allowance.require_room(allowance.task_count(owner_of(task)))
                task.restored_at = self._now
            if "halted_at" in names:
                before |= record.before(task, ["state"])
            for name, value in before.items():
                setattr(task, name, value)
            self._back |= before.keys()
        fields.check_automation(task)
        return left

    def note_erased(self, run: Run) -> None:
        self._erased += [run.scheduled_for] if run.scheduled_for else []
        # Its occurrence may arrive again, and has had its reminders.
        self._task.reminders_set_at = self._now

    def put_back_owed_turn(self, run: Run) -> None:
        """Makes a taken occurrence owe its turn again, unless the task has moved on since."""
        if self._has_not_moved:
            run.owes_turn = self._record.before(run, ["owes_turn"]).get("owes_turn", run.owes_turn)

    @staticmethod
    def follow_all(undos: Sequence["TaskUndo"]) -> None:
        """Once the to-dos and runs are back too."""
        if taken_back := [n._task.id for n in undos if n._is_new and n._task.deleted_at]:
            untouched = sa.select(Todo).where(Todo.is_open(), Todo.touched_at.is_(None))
            for todo in session.scalars(
                untouched.where(bulk.among(Todo.task_id, taken_back))
            ).all():
                erase_with_its_run(todo)
        if undos:
            by_owner = NextRuns.by_owner([each._task for each in undos], undos[0]._now)
            for id, next_runs in by_owner.items():
                with next_runs.records.batching():
                    for each in (each for each in undos if each._task.user_id == id):
                        each._follow(next_runs, each._was, calendar_of(each._task))

    def _put_back_list(self) -> list[str]:
        """Its next run follows the other list's calendar later, with all else."""
        task = self._task
        if not (before := self._record.before(task, ["list_id"])):
            return []
        list_id = before["list_id"]
        is_there = count(TodoList, TodoList.id == list_id, visible_to(TodoList, self._user.id))
        if (list_id and not is_there) or self._record.is_overtaken(task, ["list_id"]):
            return [f"The list of “{task.title}” has been changed since."]
        if task.turns and "turns" in self._record.changed_later(task):
            return [f"“{task.title}” stays in its list, since it has been given turns there."]
        put_in_list(self._user, task, list_id, self._now)
        self._back.add("list_id")
        return []

    def _put_back_turns(self) -> list[str]:
        """A turn that has been given out since stays given."""
        task, record, names = self._task, self._record, ("turns", "turn_by")
        before, is_moved = record.before(task, (*names, "turn_progress")), "list_id" in self._back
        if not before:
            return []
        if record.is_overtaken(task, names) and not is_moved:
            return [f"The turns of “{task.title}” have been changed since."]
        old = {
            "turns": task.turns,
            "turn_by": task.turn_by,
            "turn_progress": task.turn_progress,
        } | before
        turns = read_turns(old["turns"] or "", old["turn_by"], old["turn_progress"])
        if record.is_overtaken(task, ["turn_progress"]) and not is_moved:
            turns = task.its_turns.changed(turns.order, turns.by)
        elif "turns" not in before and not is_moved:
            # An occurrence that this change took may stay taken, and must still use its turn.
            turns = turns._replace(has_begun=task.its_turns.has_begun)
        gone = set(turns.order) - {each.id for each in members_of(task.list_id)}
        fields.set_turns(task, turns.without(gone) if gone else turns)
        return []

    def _take_back(self) -> list[str]:
        task = self._task
        if self._record.changed_later(task) - FOLLOWS:
            self.stays = True
            return [f"“{task.title}” is kept, since it has been changed."]
        task.deleted_at = self._now
        return []

    def _put_back_action(self) -> list[str]:
        """The record holds no header's value, so one that was changed cannot come back."""
        task = self._task
        before, after = self._record.fields(task)["action"]
        lost, hidden = after.get("changed_headers", []), ("missing_headers", "changed_headers")
        before, after, current = (
            {name: value for name, value in each.items() if name not in hidden}
            for each in (before, after, without_secrets(task.action))
        )
        if current != after or "action" in self._record.changed_later(task):
            return [f"What “{task.title}” does has been changed since."]
        kind = task.kind
        fields.set_action(task, clean_action(self._user, before, task.action))
        self._back |= {"automation", "missed"} if kind != task.kind else set()
        said = f"Header values are not kept for Undo. Enter {', '.join(lost)} again."
        return [said] if lost else []

    def _follow(self, next_runs: NextRuns, was: Calendar, calendar: Calendar) -> None:
        task = self._task
        pass_on(task, self._inherited, self._now, Todo.created_at > self._change.at)
        if "list_id" in self._back and task.turns:
            give_out_missed_turns(task, self._change.at, self._now)
        follow_offsets(task, self._offsets, self._now)
        if task.deleted_at:
            task.clear_next_run()
        elif fields.workable(task):
            moved = self._back & {"schedule", "zone"} or (was.zone, was.holidays) != (
                calendar.zone,
                calendar.holidays,
            )
            if moved and self._schedule and self._is_latest:
                next_runs.records.move_and_pin(
                    task, self._change.at, self._where_it_was, self._schedule
                )
            follow_calendar(next_runs, task, was, is_undone=True)
            if "schedule" in self._back:
                since_then = None if task.automation else self._change.at
                follow_schedule(next_runs, task, self._schedule, since_then)
            if self._back & {"zone", "deleted_at"}:
                follow_zone(next_runs, task)
            self._set_next_run(next_runs)
        if "automation" in self._back and task.kind != "automation":
            drop_queued("changed", Run.task_id == task.id)
        if task.automation and (task.deleted_at or (task.is_halted and "state" in self._back)):
            drop_queued("deleted" if task.deleted_at else task.state, Run.task_id == task.id)

    def _where_it_was(self, each: Record) -> Record | None:
        """None for one that the change did not move."""
        was = self._record.row_before(Run, each.run_id, ["due_at", "wall", "seen", "whole_day"])
        at, wall = was.get("due_at", each.occurrence.at), was.get("wall", each.occurrence.wall)
        whole_day = was.get("whole_day", each.whole_day)
        if whole_day is None:
            whole_day = stored(self._task.schedule).rule.whole_day
        return each.moved_to(Occurrence(at, wall), whole_day) if was else None

    def _set_next_run(self, next_runs: NextRuns) -> None:
        task, now, schedule = self._task, self._now, fields.workable(self._task)
        at, wall, owed = self._next_run.values()
        pending = Occurrence(at, wall) if at and wall else None
        is_exact = self._has_not_moved and "next_run_at" in self._record.fields(task)
        if schedule and schedule.waits_for_done:
            next_runs.start_from(task, task.schedule_set_at, awaited=pending if is_exact else None)
        elif task.is_halted or (task.automation and (self._back or self._erased)):
            pings = (Run.task_id == task.id, Run.target == PING)
            was_heard = pending and count(Run, *pings, Run.due_at >= pending.at - MINUTE)
            next_runs.start_from(task, now, awaited=None if was_heard else pending)
        elif is_exact:
            next_runs.wait_for(task, pending, owed)
        elif self._back & {"state", "deleted_at", "schedule"}:
            # What it would have added meanwhile arrives late, unless a later pause covered that.
            resumed = sa.select(sa.func.max(Pause.ended_at)).where(Pause.task_id == task.id)
            since = max(self._change.at, task.schedule_set_at)
            next_runs.start_from(task, max(since, session.scalar(resumed) or since))
        elif self._erased:
            # Its time may have passed since, and it then arrives late.
            since = max(min(self._erased) - JUST, task.schedule_set_at)
            next_runs.start_from(task, min(since, now))
        else:
            next_runs.carry_on(task)
