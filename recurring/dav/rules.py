"""An RRULE that a client sends. It becomes a task, and the client never sees it again."""

from datetime import datetime

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.dav.incoming import Incoming
from recurring.invalid import NOTES_LIMIT, Invalid
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical_series import read_rule
from recurring.transfer.formats.ical_values import text_in
from recurring.transfer.items import Item, Source
from recurring.verbs import tasks, todos
from recurring.verbs.repeating import repeat


def follow(user: User, todo: Todo, incoming: Incoming, now: datetime) -> None:
    """A rule that cannot be followed keeps its to-do, and goes in its notes."""
    try:
        item = _series(todo, incoming, now)
        task = repeat(user, todo, item.schedule, now)
    except Invalid as error:
        _note(
            user, todo, f"Repeats: RRULE:{incoming.rule[:1000]}\nNot followed: {error.message}", now
        )
        return
    if item.days_early:
        tasks.edit(user, task, now, days_early=item.days_early)
    if extra := text_in(incoming.todo, "RDATE"):
        _note(user, todo, f"Also on: {extra[:1000]}", now)


def _series(todo: Todo, incoming: Incoming, now: datetime) -> Item:
    calendar, item = calendar_of(todo), Item("", todo.title)
    read_rule(item, incoming.todo, [], [], Source("", calendar.place(), now))
    if item.due_days_later:
        raise Invalid("repeat", "It names when each starts, which does not say when each is due.")
    # A phone writes its own zone on everything, which is no wish to pin the task there.
    if item.zone not in (None, calendar.zone):
        item.schedule = item.schedule.replace("DTSTART:", f"DTSTART;TZID={item.zone}:", 1)
    return item


def _note(user: User, todo: Todo, said: str, now: datetime) -> None:
    if said not in todo.notes:
        todos.edit(user, todo, now, notes=f"{todo.notes}\n\n{said}".strip()[:NOTES_LIMIT])
