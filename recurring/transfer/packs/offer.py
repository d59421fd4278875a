"""What a starter pack would add for one account, and what of it the account has already."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.schedule import Place, Schedule
from recurring.storage.db import session
from recurring.tasks.placeholders import fill
from recurring.tasks.roster import ids_in_turns
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, writable_lists_of
from recurring.transfer.dates import day_of
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, as_it_reads
from recurring.transfer.packs.catalogue import Pack


class Present(NamedTuple):
    """A task that has the title of one of the pack's items."""

    title: str
    list_id: int | None
    member_ids: set[int]


class Line(NamedTuple):
    """An item, as the pack's page shows it."""

    item: Item
    title: str
    """Its title with any placeholders filled in."""
    schedule: str
    first: date


def present_in(user: User, items: list[Item]) -> list[Present]:
    """Returns the tasks that the account can see with these items' titles, whoever added them."""
    query = sa.select(Task.title, Task.list_id, Task.turns).where(
        visible_to(Task, user.id),
        Task.not_deleted(),
        Task.title.in_([item.title for item in items]),
    )
    return [
        Present(title, list_id, set(ids_in_turns(turns)))
        for title, list_id, turns in session.execute(query)
    ]


def likely_list(user: User, pack: Pack, name: str, present: list[Present]) -> TodoList | None:
    """Returns the list to propose: the one that has the pack, or its name, or the family."""
    lists = writable_lists_of(user)
    counts = Counter(each.list_id for each in present)
    having = [each for each in lists if counts[each.id]]
    if having:
        return max(having, key=lambda each: counts[each.id])
    likely = [each for each in lists if as_it_reads(each.name) == as_it_reads(name)]
    if pack.is_for_a_family and not likely:
        likely = [each for each in lists if each.user_id != user.id][:1]
    return next(iter(likely), None)


def lines_of(user: User, items: list[Item], into: TodoList | None, now: datetime) -> list[Line]:
    """Returns each item as it would be in this list, or in a new one."""
    calendar = calendar_of(into) if into else user.calendar
    place = calendar.place()
    lines = []
    for item in items:
        schedule = schedule_in(item.schedule, item.start, place, now)
        first = item.due or _first_of(schedule, place, now)
        day = day_of(first)
        title = fill(item.title, datetime.combine(day, time()), calendar.formats())
        # The day that it starts on is shown beside these words.
        unstarted = replace(schedule, bounds=replace(schedule.bounds, start=None))
        lines.append(Line(item, title, unstarted.summary(place), day))
    return lines


def _first_of(schedule: Schedule, place: Place, now: datetime) -> date:
    since = schedule.still_to_come(now, place, today_too=True)
    first = next(schedule.after(since, place), None)
    if first is None:
        # So many times a week has no days of its own, and begins at once.
        return place.day_of(now)
    return first.wall
