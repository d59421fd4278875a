"""Reverses a recorded change, without overwriting anything that was changed later.

This module puts the steps in order. The modules beside it each restore one kind of row.

Here `left` is a list of sentences for the person, one for each thing that could not be undone.
`staying` holds the ids of tasks whose timing could not be restored. The to-dos and runs that the
change added for those tasks are kept.
"""

from contextlib import nullcontext
from datetime import datetime
from functools import cache
from itertools import chain

import sqlalchemy as sa

from recurring.accounts.access import account_presser, is_own
from recurring.accounts.judging import already_judged
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, owner_of
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.changes.record import STANDS, UNDO_LASTS, Change, Edit
from recurring.changes.reversal import Reversal
from recurring.engine.covering import passing_at_once
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.storage.db import count, session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing
from recurring.verbs.calendars import copy_vacation_to_lists, covers_of, follow_covers
from recurring.verbs.lists.strays import cut_ties
from recurring.verbs.undo.added_todos import AddedTodosUndo
from recurring.verbs.undo.lists import ListsUndo
from recurring.verbs.undo.members import put_back_payouts, put_back_profiles
from recurring.verbs.undo.membership import MembershipUndo
from recurring.verbs.undo.reach import out_of_reach, tasks_it_bears_on, visible_ids
from recurring.verbs.undo.runs import RunsUndo
from recurring.verbs.undo.settings import SettingsUndo
from recurring.verbs.undo.tasks import TaskUndo, finish_tasks
from recurring.verbs.undo.ticks import is_own_tick
from recurring.verbs.undo.todos import TodosUndo


class NothingUndone(Exception):
    """No part of the change could be undone. The caller rolls back, so Undo can be tried again."""

    def __init__(self, left: list[str]) -> None:
        self.left = left


def undo(user: User, change: Change, now: datetime, acted_at: datetime | None = None) -> list[str]:
    """Reverses a change, and returns a sentence for each thing that could not be undone.

    `acted_at` is when it was asked for, if that arrives late. Raises NothingUndone if nothing
    could be.
    """
    begin(user, now)
    if not is_own(user, change.presser or account_presser(change.user_id)):
        raise Missing
    if not count(Change, Change.id == change.id, STANDS):
        raise Invalid("undo", _("It has been undone already."))
    if change.said is None or change.at < now - UNDO_LASTS:
        raise Invalid("undo", _("A change can be undone for a day."))
    undoing = _Undo(user, change, now)
    with already_judged() if is_own_tick(user, change, acted_at or now) else nullcontext():
        left = undoing.reverse()
    own_change = recording.finish(undoes=change.id)
    if left and not undoing.added_todos.has_erased_imports and not _has_edits(own_change):
        raise NothingUndone(left)
    # Erase these lists last, because the Undo's own edits, saved just above, refer to their
    # households.
    undoing.lists.discard_emptied()
    return left


def _has_edits(change: Change | None) -> bool:
    return change is not None and count(Edit, Edit.change_id == change.id) > 0


class _Undo:
    """The reversal of one change."""

    def __init__(self, user: User, change: Change, now: datetime) -> None:
        self._user = user
        self._change = change
        self._now = now
        self._reversal = Reversal(change, many=Todo)
        self.lists = ListsUndo(user, self._reversal, now)
        self.added_todos = AddedTodosUndo(user, change, self._reversal)

    def reverse(self) -> list[str]:
        """Restores all that it can, and returns a sentence for each thing that it could not."""
        user = self._user
        now = self._now
        self.lists.bring_back_deleted()
        left = out_of_reach(user, self._reversal)
        membership = MembershipUndo(user, self._reversal, now)
        left += membership.put_back()

        # When undoing a vacation, do not catch up first. That would log the occurrences that the
        # vacation dropped as skipped, and they should arrive after all.
        is_vacation = bool(self._reversal.before(user, ["vacations"]))
        affected = tasks_it_bears_on(user, self._reversal)
        with (
            changing(now, affected, catch_up=not is_vacation) as tasks,
            passing_at_once(tasks, now),
        ):
            old_covers = covers_of(tasks)
            old_owners = {task: task.user_id for task in tasks}
            left += self._put_back(tasks)

        new_owners = {owner_of(task) for task in tasks if task.user_id != old_owners[task]}
        for owner in new_owners:
            cut_ties(owner, now)
        if is_vacation:
            copy_vacation_to_lists(user, now, is_undone=True)
        membership.finish()
        follow_covers(old_covers, tasks, now)
        return left

    def _put_back(self, tasks: list[Task]) -> list[str]:
        """Puts back settings, tasks, to-dos and runs, in that order, and then the next runs."""
        user = self._user
        now = self._now
        reversal = self._reversal
        old_calendars = {task.id: calendar_of(task) for task in tasks}
        visible_task_ids = visible_ids(user, Task, {task.id for task in tasks})
        visible_tasks = [task for task in tasks if task.id in visible_task_ids]

        left = self.lists.put_back_settings()
        left += put_back_profiles(user, reversal, now)
        left += put_back_payouts(user, reversal, now)
        settings = SettingsUndo(user, reversal)
        left += settings.put_back()

        members_in = cache(members_of)
        task_undos = {}
        for task in visible_tasks:
            old_calendar = old_calendars[task.id]
            task_undos[task.id] = TaskUndo(user, task, self._change, reversal, now, old_calendar)
        staying = set()
        for task_id, task_undo in task_undos.items():
            left += task_undo.fields.put_back(members_in)
            if task_undo.fields.keeps_new_timing or settings.keeps_new_calendar:
                staying.add(task_id)

        left += self.added_todos.erase(staying)
        changed_todos = TodosUndo(user, now)
        changed_todos.put_back(reversal)
        changed_todos.start_afresh(self.added_todos.with_readings)
        left += changed_todos.left

        runs = RunsUndo(user, reversal, task_undos, staying)
        runs.erase_added(with_kept_todos=self.added_todos.kept)
        runs.put_back_changed()

        finish_tasks(list(task_undos.values()), now)
        completions = changed_todos.progress.completions
        for each in self.added_todos.erased_completions:
            completions.note(each, None)
        changed_todos.progress.update_tasks(tasks, now)
        for title in completions.kept:
            left.append(
                _(
                    "“{title}” is kept, since someone has changed it, been reminded of it "
                    "or stopped it repeating.",
                    title=title,
                )
            )
        runs.erase_added_bookkeeping()
        left += self.lists.erase_added()

        reopened = {task: changed_todos.progress.reopened_of(task) for task in visible_tasks}
        for task in _having_kept_their_next(reopened, self._change.at):
            left.append(
                _(
                    "The next “{title}” is kept, since someone has already acted on it.",
                    title=task.title,
                )
            )
        return left


def _having_kept_their_next(reopened: dict[Task, list[int]], since: datetime) -> list[Task]:
    """Returns the after-completion tasks that have another open to-do besides the `reopened` ones.

    Closing a to-do made the next. Reopening normally erases that one, but not if it was touched.
    """
    waiting = []
    for task, ids in reopened.items():
        schedule = workable(task)
        if ids and schedule and schedule.waits_for_done:
            waiting.append(task)
    if not waiting:
        return []
    others = sa.select(Todo.task_id).where(
        among(Todo.task_id, [task.id for task in waiting]),
        Todo.is_open(),
        ~among(Todo.id, chain.from_iterable(reopened.values())),
        Todo.created_at >= since,
    )
    task_ids = set(session.scalars(others))
    return [task for task in waiting if task.id in task_ids]
