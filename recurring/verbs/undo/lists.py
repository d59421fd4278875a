"""Undo's work on the lists that a change deleted, altered or added."""

from datetime import datetime

from recurring.accounts.members import Member
from recurring.accounts.ownership import is_shared
from recurring.accounts.user import User
from recurring.changes.reversal import Reversal
from recurring.i18n import N_, _
from recurring.storage.db import count, session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, clean_list_name
from recurring.todos.todo import Todo
from recurring.verbs.lists.deleting import bring_back
from recurring.verbs.lists.households import discard
from recurring.verbs.undo.reach import rows_written

_CHANGED_SINCE = {
    "name": N_("The name of “{name}” has been changed since."),
    "colour": N_("The color of “{name}” has been changed since."),
    "points_name": N_("What points are called in “{name}” has been changed since."),
}


class ListsUndo:
    """Reverses what a change did to lists."""

    def __init__(self, user: User, reversal: Reversal, now: datetime) -> None:
        self._user = user
        self._reversal = reversal
        self._now = now
        self._emptied: list[TodoList] = []
        """The shared lists that an undone import made, and that `discard_emptied` will erase."""

    def bring_back_deleted(self) -> None:
        for id, edit in self._reversal.edits(TodoList, "changed").items():
            if "deleted_at" in edit.fields:
                bring_back(self._user, session.get_one(TodoList, id), self._now)

    def put_back_settings(self) -> list[str]:
        """Restores names and colours. Returns a sentence for each that could not be restored."""
        left = []
        for each in rows_written(self._user, self._reversal, TodoList, "changed"):
            for name, value in self._reversal.before(each, _CHANGED_SINCE).items():
                if self._reversal.is_overtaken(each, [name]):
                    left.append(_(_CHANGED_SINCE[name], name=each.name))
                elif name == "name":
                    each.name = clean_list_name(self._user, value, renaming=each)
                else:
                    setattr(each, name, value)
        session.flush()
        return left

    def erase_added(self) -> list[str]:
        """Erases the lists that the change added. Returns a sentence for each that is kept."""
        left = []
        for each in rows_written(self._user, self._reversal, TodoList, "added"):
            if self._is_in_use(each) or self._reversal.changed_later(each):
                left.append(_("The list “{name}” is kept, since it is in use.", name=each.name))
            elif is_shared(each):
                self._emptied.append(each)
            else:
                session.delete(each)
        return left

    def discard_emptied(self) -> None:
        """Erases the shared lists that `erase_added` found to be unused, with their households."""
        for each in self._emptied:
            discard(each, self._user, self._now)

    def _is_in_use(self, todo_list: TodoList) -> bool:
        """Says whether a list has anything in it, or has been shared since it was made."""
        if count(Task, Task.list_id == todo_list.id, Task.not_deleted()):
            return True
        if count(Todo, Todo.list_id == todo_list.id, Todo.not_deleted()):
            return True
        return is_shared(todo_list) and not self._came_with_its_members(todo_list)

    def _came_with_its_members(self, todo_list: TodoList) -> bool:
        """Says whether an import created the list already shared, and nobody has joined since."""
        brought = among(Member.id, self._reversal.edits(Member, "added"))
        others = (Member.list_id == todo_list.id, Member.user_id.is_distinct_from(self._user.id))
        was_shared = self._reversal.edits(TodoList)[todo_list.id].user_id == todo_list.user_id
        has_joined = ~brought | Member.user_id.is_not(None)
        return was_shared and not count(Member, *others, has_joined)
