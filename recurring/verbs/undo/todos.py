"""Undo's work on the to-dos that a change altered."""

from datetime import datetime
from functools import partial
from typing import Any

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.changes.reversal import Edits, Reversal
from recurring.i18n import _
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos import store
from recurring.todos.checklist import reversed_edit, without_entries
from recurring.todos.checklist.ticks import signature_of
from recurring.todos.declared import CLOSING, TODO_FIELDS
from recurring.todos.finishing import would_be_unfinished
from recurring.todos.lists import TodoList
from recurring.todos.placing import Placing, unnamed_if_a_stranger
from recurring.todos.todo import Todo
from recurring.verbs.progress import Progress
from recurring.verbs.undo.sentences import not_put_back

_UNDO_GROUPS = TODO_FIELDS.undo_groups()


class TodosUndo:
    """Restores the to-dos that a change altered. Create it after the lists have been restored."""

    def __init__(self, user: User, now: datetime) -> None:
        self._user = user
        self._now = now
        self._placing = Placing(user)
        list_ids = session.scalars(visible(TodoList, user).with_only_columns(TodoList.id))
        self._list_ids = {None, *list_ids}
        """The lists that a to-do can go back to. None stands for no list."""
        self.progress = Progress(is_undo=True)
        self.left: list[str] = []
        """A sentence for each thing that could not be restored."""

    def put_back(self, reversal: Reversal) -> None:
        changed = reversal.edits(Todo, "changed")
        if not changed:
            return
        these = (visible_to(Todo, self._user.id), among(Todo.id, changed))
        for ids in store.pieces(*these, growth=reversal.largest()):
            store.change_by(partial(self._values_to_restore, reversal.of_rows(ids)), ids)

    def start_afresh(self, todo_ids: list[int]) -> None:
        """Takes back the entries and the closing of to-dos that the change added, and that stay."""
        if not todo_ids:
            return
        for ids in store.pieces(among(Todo.id, todo_ids)):
            store.change_by(self._fresh_values, ids)

    def _fresh_values(self, todo: Todo) -> dict[str, Any]:
        undoer = partial(signature_of, self._user, todo.user_id, self._now)
        values: dict[str, Any] = dict.fromkeys(CLOSING)
        values |= {"state": "open", "checklist": without_entries(todo.checklist, undoer)}
        values = store.differing(todo, values)
        self.progress.note(todo, values)
        return values

    def _values_to_restore(self, edits: Edits, todo: Todo) -> dict[str, Any]:
        """Returns the columns to restore in one to-do. Notes in `left` any that cannot be."""
        written = edits.fields(todo)
        values: dict[str, Any] = {}
        overtaken = []
        for group, names in _UNDO_GROUPS.items():
            if written.keys().isdisjoint(names):
                continue
            before = edits.before(todo, names)
            is_list_gone = before.get("list_id") not in self._list_ids
            if is_list_gone or edits.is_overtaken(todo, names):
                overtaken.append(group)
            elif group == "list" and _is_assigned_since(edits, todo):
                self.left.append(
                    _(
                        "“{title}” stays in its list, since it is now assigned to someone there.",
                        title=todo.title,
                    )
                )
            elif group == "list" and _has_earned_since(edits, todo):
                self.left.append(
                    _(
                        "“{title}” stays in its list, since it has earned someone points there.",
                        title=todo.title,
                    )
                )
            else:
                values |= before

        list_id = values.get("list_id", todo.list_id)
        values = self._placing.moved_to(todo, list_id) | values
        if todo.list_id and list_id != todo.list_id:
            values.setdefault("done_by_id", None)
        elif "done_by_id" in values and "list_id" in edits.changed_later(todo):
            # Whoever did it is a member of the list that it has since left.
            values["done_by_id"] = None
        values |= self._placing.unassigned_if_gone(todo, values)
        if _takes_its_closer_elsewhere(edits, todo, values):
            values |= unnamed_if_a_stranger(todo, values, self._placing.members_of(list_id))

        checklist_edit = written.get("checklist")
        if checklist_edit:
            undoer = partial(signature_of, self._user, todo.user_id, self._now)
            checklist = reversed_edit(checklist_edit[0], checklist_edit[1], todo.checklist, undoer)
            if checklist is None:
                overtaken.append("checklist")
            else:
                values["checklist"] = checklist

        if would_be_unfinished(todo, store.differing(todo, values)):
            # It was closed, or an item was unticked, since. The rest is put back.
            for name in (*CLOSING, "checklist", "needs_every_item"):
                values.pop(name, None)
            overtaken.append("checklist" if todo.state == "done" else "state")

        # Restore `touched_at` and `edited` only if no other column was overtaken.
        if not overtaken and not edits.is_overtaken(todo, ["touched_at"]):
            values |= edits.before(todo, ["touched_at", "edited"])
        for group in overtaken:
            self.left.append(not_put_back(todo.title, TODO_FIELDS.label_of_group(group)))

        values = store.differing(todo, values)
        # A notice that is closed or deleted again is no longer its task's current one.
        if todo.notice and (values.get("state", "open") != "open" or values.get("deleted_at")):
            values["notice"] = False
        self.progress.note(todo, values)
        return values


def _takes_its_closer_elsewhere(edits: Edits, todo: Todo, values: dict[str, Any]) -> bool:
    """Says whether `values` would put who closed a to-do in a list that did not have that name."""
    later = edits.changed_later(todo)
    if "list_id" in values:
        return "closed_by" in later
    return "closed_by" in values and ("list_id" in later or "list_id" in edits.fields(todo))


def _has_earned_since(edits: Edits, todo: Todo) -> bool:
    return todo.has_earned and not edits.changed_later(todo).isdisjoint(("done_by_id", "points"))


def _is_assigned_since(edits: Edits, todo: Todo) -> bool:
    return bool(todo.assignee_id) and "assignee_id" in edits.changed_later(todo)
