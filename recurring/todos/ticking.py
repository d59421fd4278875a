"""What `tick` allows: to close as done, to tick items, and to mend one's own that day."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from recurring.accounts.access import (
    BeyondAccess,
    access_to,
    beyond,
    grant_of,
    is_own,
    is_same_day,
    require,
)
from recurring.accounts.calendar import Calendar
from recurring.accounts.judging import pay_a_tick
from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.todos.checklist import Item, all_items_in, items_in
from recurring.todos.declared import CLOSING
from recurring.todos.fields import late_arrival
from recurring.todos.todo import Todo
from recurring.todos.views import Row

_OF_A_TICK = {*CLOSING, "checklist", "notice", "edited"}
# A device can give any time, so that of a correction is believed only of a to-do that has been
# changed lately. A tick that was made offline too has only just arrived.
_MEND_ARRIVES_WITHIN = timedelta(days=2)


def require_allowed(
    user: User, todo: Todo, values: Mapping[str, Any], at: datetime, now: datetime
) -> None:
    """Raises Forbidden unless the request may change these columns. It was made `at` that time."""
    if "list_id" in values:
        require(user, "write", values["list_id"])
    if access_to(user, todo) == "write":
        return
    require(user, "tick", todo)
    if not values:
        return
    if not _is_a_tick(user, todo, values):
        raise beyond("tick")
    if todo.touched_at and now - todo.touched_at > _MEND_ARRIVES_WITHIN:
        at = now
    is_an_entry = _is_only_an_entry(values)
    may_touch = may_tick(user, todo, at) or (is_an_entry and _looked_open(todo, at, now))
    items = zip(todo.items, items_in(values.get("checklist", todo.checklist)), strict=True)
    replaced = [old for old, new in items if _replaces(todo, old, new, at)]
    for item in replaced:
        if not _is_free_or_theirs(user, todo, item, at):
            raise _taken_already(item) if item.reading else not_theirs_to_mend()
    if not may_touch:
        raise _closed_already() if is_an_entry else not_theirs_to_mend()
    pay_a_tick(todo.id)


def _looked_open(todo: Todo, at: datetime, now: datetime) -> bool:
    """Says whether an entry was made before the to-do closed, or that day and with no signal."""
    if todo.closed_at is None:
        return False
    if at < todo.closed_at:
        return True
    return bool(late_arrival(at, now)) and is_same_day(calendar_of(todo), todo.closed_at, at)


def _closed_already() -> BeyondAccess:
    return BeyondAccess(
        _("This to-do had been closed already. Ask someone who can change this list.")
    )


def not_theirs_to_mend() -> BeyondAccess:
    return BeyondAccess(
        _("You can take back or correct only what you checked off, and only until that day ends.")
    )


def _taken_already(item: Item) -> BeyondAccess:
    message = _(
        "“{item}” already reads {reading}. Ask someone who can change this list to correct it.",
        item=item.label,
        reading=item.reading,
    )
    return BeyondAccess(message)


def may_tick(user: User, todo: Todo, now: datetime) -> bool:
    """Says whether the request may tick a to-do or, if it is closed, reopen or correct it."""
    access = access_to(user, todo)
    if access != "tick":
        return access == "write"
    if todo.state == "open" or todo.has_lapsed:
        return True
    return is_theirs_to_mend(user, todo, calendar_of(todo), now)


def is_theirs_to_mend(user: User, todo: Todo | Row, calendar: Calendar, now: datetime) -> bool:
    """Says whether the request's own credential ticked the to-do, on a day that has not ended."""
    is_own_tick = todo.state == "done" and is_own(user, todo.presser)
    return is_own_tick and is_same_day(calendar, todo.closed_at, now)


def may_change_item(user: User, todo: Todo, item: Item, now: datetime) -> bool:
    """Says whether the request may tick one of a to-do's items or, if it is ticked, mend that."""
    if access_to(user, todo) == "write":
        return True
    return may_tick(user, todo, now) and _is_free_or_theirs(user, todo, item, now)


def may_replace(user: User, todo: Todo, item: Item, now: datetime) -> bool:
    """Says whether the request's entry may take the place of what an item holds."""
    return access_to(user, todo) == "write" or _is_free_or_theirs(user, todo, item, now)


def _is_free_or_theirs(user: User, todo: Todo, item: Item, now: datetime) -> bool:
    if item.tick is None:
        return not item.done
    return is_own(user, item.tick.presser) and is_same_day(calendar_of(todo), item.tick.at, now)


def may_add_note(user: User, todo: Todo, item: Item, now: datetime) -> bool:
    """Says whether the request may write a ticked item's note. A first note corrects nothing."""
    if may_change_item(user, todo, item, now):
        return True
    return may_tick(user, todo, now) and _awaits_a_note(todo, item, now)


def _awaits_a_note(todo: Todo, item: Item, now: datetime) -> bool:
    return not item.note and is_same_day(calendar_of(todo), item.tick and item.tick.at, now)


def _replaces(todo: Todo, old: Item, new: Item, at: datetime) -> bool:
    """Says whether a change enters or corrects an item. One that came too late does neither."""
    if new.entry == old.entry:
        return False
    is_only_a_note = new._replace(note=old.note, noted=old.noted).entry == old.entry
    return not (is_only_a_note and _awaits_a_note(todo, old, at))


def _is_a_tick(user: User, todo: Todo, values: Mapping[str, Any]) -> bool:
    """Says whether the columns change only what is done, when, and by whom."""
    names = set(values)
    if values.get("state") == "open" and values.get("assignee_id", 0) is None:
        # Reopening unassigns a to-do whose assignee has left.
        names.discard("assignee_id")
    if not names <= _OF_A_TICK or values.get("state", "done") not in ("open", "done"):
        return False
    if todo.has_lapsed and values.get("state") != "done" and not _is_only_an_entry(values):
        return False
    member_id = grant_of(user).member_id
    if member_id and values.get("done_by_id") not in (None, member_id):
        return False
    return _outline(values.get("checklist", todo.checklist)) == _outline(todo.checklist)


def _is_only_an_entry(values: Mapping[str, Any]) -> bool:
    # A to-do's first entry also marks it as edited.
    return values.keys() - {"edited"} == {"checklist"}


def _outline(checklist: str) -> list[tuple[int, str, bool]]:
    return [(item.id, item.text, item.is_removed) for item in all_items_in(checklist)]
