"""Restores the columns that a change wrote in one task.

A column is "overtaken" if it has been written again since the change. Undo does not restore it.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from recurring.accounts.members import Member
from recurring.accounts.ownership import owner_of, visible_to
from recurring.accounts.user import User
from recurring.changes.reversal import Reversal
from recurring.i18n import _
from recurring.i18n.messages import listed
from recurring.storage.db import count
from recurring.tasks import allowance, fields, schedule_field
from recurring.tasks.action import clean_action, in_full, without_secrets
from recurring.tasks.chains import links_of, require_sound_chain
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.lists import TodoList
from recurring.verbs.lists.moving import put_in_list
from recurring.verbs.undo.sentences import not_put_back

NEXT_RUN_COLUMNS = ("next_run_at", "next_run_wall", "next_run_owed")
DERIVED_COLUMNS = {"state", "turn_progress", *NEXT_RUN_COLUMNS}
"""The columns that are worked out from others, and that nobody sets."""
_UNDO_GROUPS = TASK_FIELDS.undo_groups()
TIMING_COLUMNS = {
    *_UNDO_GROUPS["schedule"],
    *_UNDO_GROUPS["pause"],
    *("zone", "if_open", "days_early", "essential", "personal", "deleted_at"),
}
"""The columns that decide when a task next runs."""
MembersIn = Callable[[int | None], list[Member]]
"""Returns a list's present members. The tasks of one Undo share it, so each list is read once."""


class TaskFieldsUndo:
    """Restores one task's columns. Each step returns a sentence for what it could not restore."""

    def __init__(self, user: User, task: Task, reversal: Reversal, now: datetime) -> None:
        self._user = user
        self._task = task
        self._reversal = reversal
        self._now = now
        self.restored: set[str] = set()
        """The columns that have been put back."""
        self.keeps_new_timing = False
        """Whether the task's timing could not be restored, so its new to-dos and runs are kept."""

    def put_back(self, members_in: MembersIn) -> list[str]:
        """Restores the task's columns, or deletes the task if the change added it."""
        task = self._task
        if self._reversal.added(task):
            return self._delete_new_task()
        left = self._put_back_list()
        left += self._put_back_turns(members_in)
        left += self._put_back_cover(members_in)
        if "action" in self._reversal.fields(task):
            left += self._put_back_action()
        for group, names in _UNDO_GROUPS.items():
            left += self._put_back_group(group, names)
        schedule_field.check_automation(task)
        if "after_task_id" in self.restored and task.after_task_id:
            require_sound_chain(links_of(task.user_id), task.id, task.after_task_id)
        return left

    def _put_back_group(self, group: str, names: Sequence[str]) -> list[str]:
        """Restores columns that go back all together or not at all."""
        task = self._task
        reversal = self._reversal
        before = reversal.before(task, names)
        if not before:
            return []
        # Columns that this Undo has just restored look overtaken, so ignore those.
        if reversal.is_overtaken(task, names) and self.restored.isdisjoint(names):
            if TIMING_COLUMNS.intersection(names):
                self.keeps_new_timing = True
            return [not_put_back(task.title, TASK_FIELDS.label_of_group(group))]
        if task.deleted_at and "deleted_at" in before:
            allowance.require_room(allowance.task_count(owner_of(task)))
            task.restored_at = self._now
        if "halted_at" in names:
            before |= reversal.before(task, ["state"])
        for name, value in before.items():
            setattr(task, name, value)
        self.restored.update(before)
        return []

    def _put_back_list(self) -> list[str]:
        """Moves the task back to its old list. It is rescheduled for that calendar later."""
        task = self._task
        before = self._reversal.before(task, ["list_id"])
        if not before:
            return []
        list_id = before["list_id"]
        is_there = count(TodoList, TodoList.id == list_id, visible_to(TodoList, self._user.id))
        if self._reversal.is_overtaken(task, ["list_id"]):
            return [
                _("“{title}” stays in its list, since it has been moved again.", title=task.title)
            ]
        if list_id and not is_there:
            return [
                _(
                    "“{title}” stays where it is, since you no longer have its old list.",
                    title=task.title,
                )
            ]
        if task.turns and "turns" in self._reversal.changed_later(task):
            return [
                _(
                    "“{title}” stays in its list, since people now take turns at it there.",
                    title=task.title,
                )
            ]
        put_in_list(self._user, task, list_id, self._now)
        self.restored.add("list_id")
        return []

    def _put_back_turns(self, members_in: MembersIn) -> list[str]:
        """Restores who takes turns. Turns that have been given out since the change are kept."""
        task = self._task
        reversal = self._reversal
        before = reversal.before(task, ("turns", "turn_by", "turn_progress"))
        if not before:
            return []
        # Moving the task back to its list cleared its turns, so they look overtaken but are not.
        is_moved = "list_id" in self.restored
        if reversal.is_overtaken(task, ("turns", "turn_by")) and not is_moved:
            return [_("Who takes turns at “{title}” has been changed since.", title=task.title)]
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
        gone = set(turns.order) - {each.id for each in members_in(task.list_id)}
        if gone:
            turns = turns.without(gone)
        fields.set_turns(task, turns)
        return []

    def _put_back_cover(self, members_in: MembersIn) -> list[str]:
        """Restores the task's cover, if they are still a member of its list."""
        task = self._task
        before = self._reversal.before(task, ["cover_id"])
        if not before:
            return []
        # Moving the task back to its list cleared its cover, which so looks overtaken but is not.
        if self._reversal.is_overtaken(task, ["cover_id"]) and "list_id" not in self.restored:
            return [not_put_back(task.title, TASK_FIELDS.label_of_group("cover"))]
        member_ids = {each.id for each in members_in(task.list_id)}
        task.cover_id = before["cover_id"] if before["cover_id"] in member_ids else None
        return []

    def _delete_new_task(self) -> list[str]:
        """Deletes a task that the change added, unless a person has changed it since."""
        task = self._task
        if self._reversal.changed_later(task) - DERIVED_COLUMNS:
            self.keeps_new_timing = True
            return [_("“{title}” is kept, since it has been changed.", title=task.title)]
        task.deleted_at = self._now
        return []

    def _put_back_action(self) -> list[str]:
        """Restores the task's action, except for HTTP header values, which are never recorded."""
        task = self._task
        before, after = self._reversal.fields(task)["action"]
        is_unchanged = _settings_of(without_secrets(task.action)) == _settings_of(after)
        if not is_unchanged or "action" in self._reversal.changed_later(task):
            return [_("What “{title}” does has been changed since.", title=task.title)]
        old_kind = task.kind
        fields.set_action(task, clean_action(self._user, _settings_of(before), task.action))
        if task.kind != old_kind:
            self.restored.update(("automation", "missed"))
        lost_headers = after.get("changed_headers")
        if lost_headers:
            return [
                _(
                    "Header values are not kept for Undo. Enter {names} again.",
                    names=listed(lost_headers),
                )
            ]
        return []


def _settings_of(action: dict[str, Any]) -> dict[str, Any]:
    """Returns a copy of an action without its `missing_headers` and `changed_headers` keys."""
    left_out = ("missing_headers", "changed_headers")
    return {name: value for name, value in in_full(action).items() if name not in left_out}
