"""What a calendar holds: its to-dos, and the occurrences that are about to become some."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.dav.collections import Collection
from recurring.dav.content import Content
from recurring.dav.vtodo import Served, served
from recurring.forecast.forecast import Expected, Forecast, todo_forecasts, waking
from recurring.occurrences.making import todo_values
from recurring.occurrences.uids import uid_ending
from recurring.storage.db import if_short, session
from recurring.tasks.task import Task
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.caldav.synced import KEPT_LINES, Hidden, Resource
from recurring.todos.todo import Todo, key_of

MOST_OF_A_TASK = 48
_WITH_TEXT = waking(Task.notes, Task.checklist)
# Not with each entry, or a listing would hold all its text twice.
_served = lru_cache(maxsize=16)(served)
CONTENT = [getattr(Todo, name) for name in Content._fields]
_SHORT = dict(zip(("notes", "checklist"), if_short(Todo.notes, Todo.checklist), strict=True))
_LISTED = [_SHORT.get(each.key, each) for each in CONTENT]


class Left(NamedTuple):
    """What clients have left with an entry: their UID and file name, and one account's lines."""

    uid: str | None = None
    name: str | None = None
    kept: str = ""
    alarms: str = ""
    puts: int = 0

    @classmethod
    def of(cls, row: Sequence[Any], user_id: int) -> "Left":
        """`row` has the columns of `LEFT`."""
        uid, name, puts, *columns = row
        lines = KeptLines._make(columns)
        return cls(uid, name, lines.given_to(user_id), lines.alarms.get(str(user_id), ""), puts)


LEFT = [Resource.uid, Resource.name, Resource.puts, *KEPT_LINES]


@dataclass
class Entry:
    key: str
    ending: str
    known: Content
    zone: str
    left: Left
    todo_id: int | None = None
    task_id: int | None = None
    at: datetime | None = None
    seen: datetime | None = None
    """These three are of an occurrence that is still to come."""
    read_text: Callable[[int], dict[str, Any]] | None = None
    """In a listing, a to-do's long text is left out of what is `known` until it is needed."""

    @property
    def content(self) -> Content:
        if self.known.notes is None and self.read_text and self.todo_id:
            return self.known._replace(**self.read_text(self.todo_id))
        return self.known

    @property
    def uid(self) -> str:
        return self.left.uid or self.key + self.ending

    @property
    def name(self) -> str:
        return self.left.name or f"{self.key}{self.ending}.ics"

    @property
    def served(self) -> Served:
        left = self.left
        return _served(self.uid, self.content, self.zone, left.kept, left.alarms, left.puts)

    @cached_property
    def etag(self) -> str:
        return self.served.etag


def entries_in(collection: Collection, now: datetime) -> dict[str, Entry]:
    """By file name."""
    left, ending, zone = _left_in(collection, now), uid_ending(), collection.calendar.zone
    hidden = (Hidden.user_id == collection.user.id, Hidden.todo_id == Todo.id)
    is_shown = ~sa.exists().where(*hidden, Hidden.closed_at == Todo.closed_at)
    todos = sa.select(Todo.id, Todo.occurrence_key, *_LISTED).where(is_shown)
    rows = session.execute(sa.union_all(*(todos.where(each) for each in collection.shown(now))))
    by_key, read_text = dict[str, Entry](), lru_cache(maxsize=1)(_text_of)
    for id, own, *content in sorted(rows, key=lambda row: row[0]):
        # A new schedule can name again the time that a to-do was moved from.
        key = key_of(id, None if own in by_key else own)
        by_key[key] = Entry(key, ending, Content._make(content), zone, left.get(key, Left()), id)
        by_key[key].read_text = read_text
    for forecast, each in _to_come(collection, now):
        entry = expected_entry(forecast, each, ending, now)
        entry.left = left.get(entry.key, entry.left)
        by_key.setdefault(entry.key, entry)
    found: dict[str, Entry] = {}
    for entry in sorted(by_key.values(), key=lambda each: each.left.name is not None):
        if entry.name in found:
            entry.left = entry.left._replace(name=None)
        found[entry.name] = entry
    return found


def _text_of(todo_id: int) -> dict[str, str]:
    """Blank if it has been erased since it was listed."""
    found = session.execute(sa.select(Todo.notes, Todo.checklist).where(Todo.id == todo_id))
    return dict(zip(_SHORT, found.first() or ("", ""), strict=True))


def expected_entry(forecast: Forecast, each: Expected, ending: str, now: datetime) -> Entry:
    task, calendar = forecast.task, forecast.calendar
    values: dict[str, Any] = todo_values(calendar, task, each.occurrence, not each.timed, now)
    content = Content(**{name: values[name] for name in Content._fields if name in values})
    key = values["occurrence_key"]
    return Entry(key, ending, content, calendar.zone, Left(), None, task.id, each.at, each.seen)


def _to_come(collection: Collection, now: datetime) -> Iterator[tuple[Forecast, Expected]]:
    """The rest of today, or else each task's next.

    When that is taken the following one waits a day, so that deleting twice does not skip two.
    """
    taken_today = sa.select(Todo.task_id, sa.func.min(Todo.scheduled_for)).group_by(Todo.task_id)
    taken_today = taken_today.where(collection.taken_today(now))
    taken, today = dict(session.execute(taken_today).all()), collection.calendar.today(now)
    for forecast in todo_forecasts(collection.user, now, _WITH_TEXT.where(collection.holds(Task))):
        ahead = iter(forecast)
        if (first := next(ahead, None)) is None:
            continue
        if first.day <= today:
            rest = islice(takewhile(lambda each: each.day <= today, ahead), MOST_OF_A_TASK - 1)
            yield from ((forecast, each) for each in (first, *rest))
        elif (taken.get(forecast.task.id) or first.at) >= first.at:
            yield forecast, first


def _left_in(collection: Collection, now: datetime) -> dict[str, Left]:
    query = sa.select(Resource.key, *LEFT)
    its = [query.join_from(Resource, each).where(collection.holds(each)) for each in (Todo, Task)]
    # What was left with an occurrence is filed under its task, and its to-do may have moved since.
    keys = sa.select(Todo.occurrence_key)
    its += [query.where(Resource.key.in_(keys.where(each))) for each in collection.shown(now)]
    rows = session.execute(sa.union_all(*its))
    return {row[0]: Left.of(row[1:], collection.user.id) for row in rows}
