"""Applies one action to some rows of a list, on the pages and through an assistant alike."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.todos.checklist import count_unticked
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import todos
from recurring.verbs.telling import acted, named
from recurring.wording import Phrase

Changes = Callable[[Todo], TodoFields]
"""Returns the fields to change in a to-do, or none if it is to be left as it is."""


class Applied(NamedTuple):
    found: list[int]
    """The ids of the to-dos that were there, changed or not."""
    said: Phrase | None
    """What was done, or None if nothing changed."""


def apply(
    user: User,
    ids: Sequence[int],
    now: datetime,
    changes: Changes,
    action: Phrase,
    *,
    folded: Sequence[int] = (),
    may_fold: bool = False,
    left_open: dict[int, Phrase] | None = None,
) -> Applied:
    """Changes the to-dos, and says that `action` was done to those that it changed.

    For the keyword arguments, see `todos.edit_each`.
    """
    own = set(ids)
    # By id, each to-do that is changed, and how many items are left in one that is marked done.
    unticked: dict[int, int] = {}

    def fields_for(todo: Todo) -> TodoFields:
        fields = changes(todo)
        if fields.get("state") == "done" and todo.id in own:
            unticked[todo.id] = count_unticked(todo.checklist)
        elif fields:
            unticked[todo.id] = 0
        return fields

    found = todos.edit_each(user, ids, now, fields_for, folded, may_fold, left_open)
    changed = [id for id in unticked if id not in (left_open or ())]
    if not changed:
        return Applied(found, None)
    items_left = sum(unticked[id] for id in changed)
    return Applied(found, acted(action, named(changed, ids), items_left))
