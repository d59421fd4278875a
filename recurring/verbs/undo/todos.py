"""Undo's work on the to-dos that a change altered."""

from functools import partial
from typing import Any

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.changes.reversal import Edits, Reversal
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos import store
from recurring.todos.checklist import reversed_edit
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.lists import TodoList
from recurring.todos.placing import Placing
from recurring.todos.todo import Todo
from recurring.verbs.progress import Progress

_UNDO_GROUPS = TODO_FIELDS.undo_groups()


class TodosUndo:
    def __init__(self, user: User) -> None:
        """The lists must be back already."""
        self._user, self._placing = user, Placing(user)
        self._lists = {
            None,
            *session.scalars(visible(TodoList, user).with_only_columns(TodoList.id)),
        }
        self.progress, self.left = Progress(), list[str]()

    def put_back(self, record: Reversal) -> None:
        if changed := record.edits(Todo, "changed"):
            these = (visible_to(Todo, self._user.id), bulk.among(Todo.id, changed))
            for ids in store.pieces(*these, growth=record.largest()):
                store.change_by(partial(self._reversed, record.of_rows(ids)), ids)

    def _reversed(self, record: Edits, todo: Todo) -> dict[str, Any]:
        values, overtaken, written = dict[str, Any](), [], record.fields(todo).keys()
        for called, names in _UNDO_GROUPS.items():
            if written.isdisjoint(names):
                continue
            before = record.before(todo, names)
            is_list_gone = before.get("list_id") not in self._lists
            if is_list_gone or record.is_overtaken(todo, names):
                overtaken.append(called)
            elif (
                called == "list"
                and todo.assignee_id
                and "assignee_id" in record.changed_later(todo)
            ):
                self.left.append(f"“{todo.title}” stays in its list, since it is someone’s now.")
            else:
                values |= before
        list_id = values.get("list_id", todo.list_id)
        values = self._placing.moved_to(todo, list_id) | values
        values |= self._placing.kept_by_a_member(todo, values)
        if edit := record.fields(todo).get("checklist"):
            if (checklist := reversed_edit(edit[0], edit[1], todo.checklist)) is None:
                overtaken.append("checklist")
            else:
                values["checklist"] = checklist
        if not (overtaken or record.is_overtaken(todo, ["touched_at"])):
            values |= record.before(todo, ["touched_at", "edited"])
        self.left += [f"The {each} of “{todo.title}” has been changed since." for each in overtaken]
        values = store.differing(todo, values)
        if todo.notice and (values.get("state", "open") != "open" or values.get("deleted_at")):
            values["notice"] = False
        self.progress.note(todo, values)
        return values
