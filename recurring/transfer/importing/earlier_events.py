"""Telling whether an earlier import already has an event's days, under another id."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property

import sqlalchemy as sa

from recurring.accounts.ownership import owned_by, visible_to
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.storage.db import session
from recurring.tasks.placeholders import escape
from recurring.tasks.task import Task
from recurring.todos.imported import Imported
from recurring.todos.todo import Todo
from recurring.transfer.dates import day_of, first_from
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, as_it_reads

_DAY = timedelta(1)


class EarlierEvents:
    """The imported tasks and to-dos, by title. Lists do not count: a calendar's name changes."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._place = draft.calendar.place()

    def covers(self, item: Item, besides: Collection[str]) -> bool:
        """Returns whether the event would double something. Keys in `besides` are ignored."""
        tasks = self._tasks.get(as_it_reads(escape(item.title)), ())
        schedules = [schedule for key, schedule in tasks if key not in besides]
        if item.schedule:
            return self._covers_series(item, schedules, besides)
        if item.due is None:
            return False
        day = day_of(item.due)
        # One of the two may have been brought for the evening before.
        firsts = (self._first_day_from(each, day - _DAY) for each in schedules)
        return any(first and first <= day + _DAY for first in firsts)

    def _covers_series(
        self, item: Item, schedules: list[Schedule], besides: Collection[str]
    ) -> bool:
        """Returns whether something with the item's title is still to come once it has begun."""
        now = self._draft.now
        try:
            schedule = schedule_in(item.schedule, item.start, self._place, now)
        except ScheduleError:
            return False
        begins = self._first_day_from(schedule, self._place.day_of(now))
        if begins is None:
            return False
        if any(self._first_day_from(each, begins) for each in schedules):
            return True
        todos = self._todos.get(as_it_reads(item.title), ())
        return any(day >= begins for key, day in todos if key not in besides)

    def _first_day_from(self, schedule: Schedule, day: date) -> date | None:
        first = first_from(schedule, day, self._place)
        if first is None:
            return None
        return first.wall.date()

    @cached_property
    def _tasks(self) -> dict[str, list[tuple[str, Schedule]]]:
        user = self._draft.user
        imported = (
            sa.select(Task.title, Task.schedule, Imported.fingerprint)
            .join(Imported, Imported.task_id == Task.id)
            .where(owned_by(Imported, user), visible_to(Task, user.id), Task.not_deleted())
        )
        found = defaultdict(list)
        for title, schedule, key in session.execute(imported):
            found[as_it_reads(title)].append((key, stored(schedule)))
        return found

    @cached_property
    def _todos(self) -> dict[str, list[tuple[str, date]]]:
        imported = sa.select(Todo.title, Todo.due_date, Todo.import_key).where(
            visible_to(Todo, self._draft.user.id),
            Todo.not_deleted(),
            Todo.is_open(),
            Todo.import_key.is_not(None),
            Todo.due_date.is_not(None),
        )
        found = defaultdict(list)
        for row in session.execute(imported):
            found[as_it_reads(row.title)].append((row.import_key, row.due_date))
        return found
