"""The sentences of a Record that its page and its sheet share."""

from collections.abc import Callable
from datetime import datetime

from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.messages import quoted
from recurring.records.row import Row
from recurring.tasks.log import has_closing_time, received_late_at
from recurring.todos.checklist import Item, Tick

Moment = Callable[[datetime], str]
"""Writes an instant as a local day and time."""


def about_row(user: User, row: Row, moment: Moment) -> list[str]:
    """Says why a row has no to-do, or what is unusual about the one that it has."""
    todo = row.todo
    if todo is None:
        if row.state == "moved":
            return [_("Its to-do is in another list.")]
        return [row.why or _("Nothing was recorded, and the reason is not known.")]
    said = []
    if todo.scheduled_for is None and todo.import_key is None:
        said.append(_("Added by hand."))
    if todo.closed_at and (arrived_at := received_late_at(todo)):
        times = {"closed": moment(todo.closed_at), "arrived": moment(arrived_at)}
        said.append(_("Marked: {closed}. Received: {arrived}.", **times))
    elif todo.closed_at and todo.touched_at and not has_closing_time(user, todo):
        said.append(_("Last changed: {time}.", time=moment(todo.touched_at)))
    if todo.deleted_at and todo.state == "done":
        said.append(_("It had been done. Deleted: {time}.", time=moment(todo.deleted_at)))
    elif todo.deleted_at:
        said.append(_("Deleted: {time}.", time=moment(todo.deleted_at)))
    return said


def about_item(item: Item, moment: Moment) -> list[str]:
    """Says that an item came late or is out of range, what was done, and what it held before."""
    said = []
    if item.tick and item.tick.arrived_at:
        said.append(_("Received: {time}.", time=moment(item.tick.arrived_at)))
    if item.out_of_range and item.judged_by:
        values = {"reading": item.reading, "range": item.judged_by.range_text}
        said.append(_("Out of range ({range}): {reading}.", **values))
        if not item.note:
            said.append(_("Nothing was noted about it."))
    if item.note:
        said.append(_("Note: {note}.", note=_signed(quoted(item.note), item.noted, moment)))
    for was, by in item.corrections:
        entry = _entry_of(was)
        if was.label != item.label:
            entry = _("{entry}, for “{item}”", entry=entry, item=was.label)
        earlier = _signed(entry, was.tick, moment)
        if by:
            values = {"earlier": earlier, "name": by.by, "time": _when(by, moment)}
            said.append(_("Earlier: {earlier}. Changed by {name}, {time}.", **values))
        else:
            said.append(_("Earlier: {earlier}.", earlier=earlier))
    if item.is_removed:
        said.append(_("It was then taken off the checklist."))
    return said


def whole_item(item: Item, moment: Moment) -> list[str]:
    """Says all about an item that has no column."""
    entry = item.reading or (_("checked off") if item.done else _("not checked off"))
    # `about_item` says when it was received.
    tick = item.tick and item.tick._replace(arrived_at=None)
    return [f"{_signed(entry, tick, moment)}.", *about_item(item, moment)]


def _entry_of(item: Item) -> str:
    entry = item.reading or _("checked off")
    if item.out_of_range:
        entry = _("{reading}, out of range", reading=entry)
    if item.note:
        entry = _("{entry}, with the note “{note}”", entry=entry, note=item.note)
    return entry


def _signed(text: str, tick: Tick | None, moment: Moment) -> str:
    if tick is None:
        return text
    return _("{entry} ({name}, {time})", entry=text, name=tick.by, time=_when(tick, moment))


def _when(tick: Tick, moment: Moment) -> str:
    if tick.arrived_at is None:
        return moment(tick.at)
    return _("{time}, received {arrived}", time=moment(tick.at), arrived=moment(tick.arrived_at))
