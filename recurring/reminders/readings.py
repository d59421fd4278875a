"""Alerts a list's owner to a reading that is out of range."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.i18n import _
from recurring.reminders.delivery import Delivery, new_delivery, post
from recurring.reminders.listeners import listeners
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.checklist import Item, all_items_in
from recurring.todos.todo import Todo

_OCCASION = "reading "


class ReadingAlerts:
    """Collects the readings that a change puts out of range, and then sends an alert for each."""

    def __init__(self) -> None:
        self._found: list[tuple[int, int, Item]] = []

    def note(self, todo: Todo, values: Mapping[str, Any]) -> None:
        """Notes the new columns of a to-do. Call it before they are written."""
        if "checklist" in values:
            owner_id = values.get("user_id", todo.user_id)
            self._note(todo.id, owner_id, todo.checklist, values["checklist"])

    def note_new(self, todo: Todo) -> None:
        self._note(todo.id, todo.user_id, "", todo.checklist)

    def send(self, now: datetime) -> None:
        if not self._found:
            return
        owner_ids = {owner_id for _todo_id, owner_id, _item in self._found}
        in_households = among(Member.household_id, owner_ids)
        heads = sa.select(Member.household_id, Member.user_id).where(in_households, Member.owner)
        account_of = dict(session.execute(heads).all())
        told = {id: account_of.get(id) or id for id in owner_ids}
        channels = listeners(set(told.values()), "alert")
        rows = []
        for todo_id, owner_id, item in self._found:
            said = item.alarm
            more = {"said": said, "occasion": f"{_OCCASION}{todo_id} {item.id} {item.value_text}"}
            for user_id, channel_id, _since in channels[told[owner_id]]:
                rows.append(new_delivery("alert", user_id, channel_id, now, todo_id, **more))
        post(rows)

    def _note(self, todo_id: int, owner_id: int, before: str, after: str) -> None:
        old_items = {item.id: item for item in all_items_in(before)}
        for item in all_items_in(after):
            old = old_items.get(item.id) or Item(item.id, item.text)
            # The owner knows of an item that is out of range already, and of each value it has had.
            known = {each.value for each in _out_of_range(old)}
            news = [each for each in _out_of_range(item) if each.value not in known]
            if news and not old.out_of_range:
                self._found.append((todo_id, owner_id, news[0]))


def is_of_a_reading(delivery: Delivery) -> bool:
    return delivery.type == "alert" and (delivery.occasion or "").startswith(_OCCASION)


def body_of(delivery: Delivery) -> str:
    """Returns what an alert says below its title, as its to-do stands now."""
    _word, _todo_id, item_id, value = (delivery.occasion or "").split()
    todo = session.get_one(Todo, delivery.todo_id)
    item = next((each for each in all_items_in(todo.checklist) if str(each.id) == item_id), None)
    taken = item and next((each for each in _out_of_range(item) if each.value_text == value), None)
    if not (item and taken and taken.judged_by):
        return todo.title
    values = {"title": todo.title, "range": taken.judged_by.range_text}
    if taken.tick:
        lines = [_("{title}, taken by {name}. Its range: {range}.", name=taken.tick.by, **values)]
    else:
        lines = [_("{title}. Its range: {range}.", **values)]
    if note := taken.note:
        lines.append(_("What was done: {note}", note=note))
    if item.value is None:
        lines.append(_("It has since been taken back."))
    elif item.value != taken.value:
        lines.append(_("It now reads {reading}.", reading=item.reading))
    return "\n".join(lines)


def _out_of_range(item: Item) -> Iterator[Item]:
    """Yields the item, and each of its earlier entries, if that is out of range."""
    return (each for each in (item, *(was for was, _by in item.corrections)) if each.out_of_range)
