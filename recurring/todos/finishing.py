"""Keeps a to-do that needs every item from being done while one of them is not."""

from collections.abc import Mapping
from typing import Any

from recurring.i18n import _
from recurring.invalid import Invalid, shortened
from recurring.todos.checklist import count_unticked, items_in
from recurring.todos.todo import Todo
from recurring.wording import Phrase

_DECIDED_BY = ("state", "needs_every_item", "checklist")
_MOST_NAMED = 3


class Unfinished(Invalid):
    """A to-do cannot be marked done yet. `said` names the items that are missing."""

    def __init__(self, said: Phrase) -> None:
        super().__init__("state", said)
        self.said = said


def is_held_open(todo: Any) -> bool:
    """Says whether a missing item keeps a `Todo`, or a row with its columns, from being done."""
    return bool(todo.needs_every_item and count_unticked(todo.checklist))


def why_held_open(title: str, checklist: str) -> Phrase:
    missing = [item.label for item in items_in(checklist) if not item.done]
    named = ", ".join(shortened(label, 40) for label in missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        return Phrase("change.left_open_with_more", title=title, count=len(missing), items=named)
    return Phrase("change.left_open", title=title, count=len(missing), items=named)


def would_be_unfinished(todo: Todo, values: Mapping[str, Any]) -> bool:
    """Says whether new columns would leave a to-do done without an item that it needs."""
    if values.keys().isdisjoint(_DECIDED_BY):
        return False
    state = values.get("state", todo.state)
    is_needed = values.get("needs_every_item", todo.needs_every_item)
    checklist = values.get("checklist", todo.checklist)
    return bool(state == "done" and is_needed and count_unticked(checklist))


def require_finished(todo: Todo, values: Mapping[str, Any]) -> None:
    if not would_be_unfinished(todo, values):
        return
    title = values.get("title", todo.title)
    if todo.state == "done":
        message = _("“{title}” is done, and needs every item. Reopen it first.", title=title)
        raise Invalid("checklist", message)
    raise Unfinished(why_held_open(title, values.get("checklist", todo.checklist)))
