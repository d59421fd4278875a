"""Lists a calendar's entries: its to-dos, and upcoming occurrences that have no to-do yet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.dav import queries
from recurring.dav.collections import Collection
from recurring.dav.content import Content
from recurring.dav.vtodo import Served, served
from recurring.engine.claimed import Claimed
from recurring.forecast.forecast import Expected, Forecast, todo_forecasts
from recurring.occurrences.keys import parse_key
from recurring.occurrences.making import todo_values
from recurring.occurrences.uids import uid_ending
from recurring.storage.db import session
from recurring.storage.paging import in_pieces
from recurring.tasks.task import Task
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.todo import Todo, key_of

MOST_OF_A_TASK = 48
_AT_ONCE = 1000
# A small cache shared by all entries. Caching on each entry would make a listing hold all of its
# text in memory twice.
_served = lru_cache(maxsize=16)(served)


class ClientData(NamedTuple):
    """What clients stored with an entry: UID, file name, and one account's lines and alarms."""

    uid: str | None = None
    name: str | None = None
    kept: str = ""
    alarms: str = ""
    puts: int = 0

    @classmethod
    def of(cls, row: Sequence[Any], user_id: int) -> "ClientData":
        """Reads a row of `CLIENT_DATA`, for one account."""
        uid, name, puts, *columns = row
        lines = KeptLines._make(columns)
        alarms = lines.alarms.get(str(user_id), "")
        return cls(uid, name, lines.given_to(user_id), alarms, puts)


@dataclass
class Entry:
    """One .ics file in a calendar.

    An entry for a to-do has `todo_id`. An entry for a forecast occurrence has `task_id` and
    `expected` instead.
    """

    key: str
    uid_ending: str
    loaded: Content
    """The fields read so far. Listings omit long text, which `content` fetches by `read_text`."""
    zone: str
    client_data: ClientData
    todo_id: int | None = None
    task_id: int | None = None
    expected: Expected | None = None
    read_text: Callable[[int], dict[str, Any]] | None = None

    @property
    def content(self) -> Content:
        if self.loaded.notes is None and self.read_text and self.todo_id:
            return self.loaded._replace(**self.read_text(self.todo_id))
        return self.loaded

    @property
    def uid(self) -> str:
        return self.client_data.uid or self.key + self.uid_ending

    @property
    def name(self) -> str:
        return self.client_data.name or f"{self.key}{self.uid_ending}.ics"

    @property
    def served(self) -> Served:
        data = self.client_data
        return _served(self.uid, self.content, self.zone, data.kept, data.alarms, data.puts)

    @cached_property
    def etag(self) -> str:
        return self.served.etag


def entries_in(collection: Collection, now: datetime) -> dict[str, Entry]:
    """Returns all that a calendar holds, by file name."""
    return _entries(collection, uid_ending(), now)


def entries_named(
    collection: Collection, names: Sequence[str], now: datetime
) -> Iterator[tuple[str, Entry | None]]:
    """Yields each name with what `entries_in` has under it, if anything, reading no other file."""
    ending = uid_ending()
    for piece in in_pieces(names, _AT_ONCE):
        keys = {name: name.removesuffix(f"{ending}.ics") for name in piece}
        named_by_a_client = session.scalars(queries.KEYS_BY_NAME, {"names": piece})
        todo_ids, task_ids = _ids_behind([*keys.values(), *named_by_a_client])
        by_name = _entries(collection, ending, now, todo_ids, task_ids)
        by_our_name = {f"{each.key}{ending}.ics": each for each in by_name.values()}
        for name in piece:
            yield name, by_name.get(name) or by_our_name.get(name)


def _ids_behind(keys: list[str]) -> tuple[list[int], list[int]]:
    """Returns the ids of the to-dos and of the tasks that decide which entries have these keys."""
    parsed = list(filter(None, map(parse_key, keys)))
    todo_ids = {key.todo_id for key in parsed if key.todo_id}
    task_ids = {key.task_id for key in parsed if key.task_id}
    with_keys = session.scalars(queries.TODO_IDS_BY_KEY, {"keys": keys, "todo_ids": list(todo_ids)})
    return list(todo_ids.union(with_keys)), list(task_ids)


def _entries(
    collection: Collection,
    ending: str,
    now: datetime,
    todo_ids: list[int] | None = None,
    task_ids: list[int] | None = None,
) -> dict[str, Entry]:
    """Returns the entries by file name: all, or only those of these to-dos and tasks."""
    asked = queries.WHOLE if todo_ids is None else queries.BY_ID
    values = queries.values_for(collection, now) | {"todo_ids": todo_ids, "task_ids": task_ids}
    rows = session.execute(asked.todos, {"user": collection.user.id, **values})
    by_key = _todo_entries(collection, rows, ending)
    if task_ids is None or task_ids:
        for forecast, expected in _to_come(collection, asked, values, now):
            entry = expected_entry(forecast.task, forecast.calendar, expected, ending, now)
            by_key.setdefault(entry.key, entry)
    _add_client_data(by_key, collection.user.id)

    by_name = dict[str, Entry]()
    # Assign server-generated names first. If a client-chosen name is already in use, that entry
    # falls back to its server-generated name.
    for entry in sorted(by_key.values(), key=lambda each: each.client_data.name is not None):
        if entry.name in by_name:
            entry.client_data = entry.client_data._replace(name=None)
        by_name[entry.name] = entry
    return by_name


def expected_entry(
    task: Task | Claimed, calendar: Calendar, expected: Expected, ending: str, now: datetime
) -> Entry:
    """Returns the entry for a forecast occurrence, with the content that its to-do will have."""
    values = todo_values(calendar, task, expected.occurrence, not expected.timed, now)
    content = Content(**{name: values[name] for name in Content._fields if name in values})
    key = values["occurrence_key"]
    zone = calendar.zone
    return Entry(key, ending, content, zone, ClientData(), task_id=task.id, expected=expected)


def _todo_entries(
    collection: Collection, rows: Iterable[Sequence[Any]], ending: str
) -> dict[str, Entry]:
    """Returns the entries for the rows of `Queries.todos`, by key."""
    zone = collection.calendar.zone
    no_data = ClientData()
    read_text = lru_cache(maxsize=1)(_text_of)
    by_key = dict[str, Entry]()
    for id, occurrence_key, *columns in sorted(rows, key=lambda row: row[0]):
        # Two to-dos can share an occurrence key, if a new schedule includes the time that an older
        # to-do was moved from. The newer to-do is then keyed by its id.
        if occurrence_key in by_key:
            occurrence_key = None
        key = key_of(id, occurrence_key)
        content = Content._make(columns)
        by_key[key] = Entry(key, ending, content, zone, no_data, todo_id=id, read_text=read_text)
    return by_key


def _text_of(todo_id: int) -> dict[str, str]:
    """Returns a to-do's notes and checklist, or blanks if it was erased after being listed."""
    found = session.execute(sa.select(Todo.notes, Todo.checklist).where(Todo.id == todo_id))
    notes, checklist = found.first() or ("", "")
    return {"notes": notes, "checklist": checklist}


def _to_come(
    collection: Collection, asked: queries.Queries, values: dict[str, Any], now: datetime
) -> Iterator[tuple[Forecast, Expected]]:
    """Yields each task's remaining occurrences today or, if there are none, its next occurrence."""
    today = collection.calendar.today(now)
    taken = session.execute(asked.earliest_taken, {"user": collection.user.id, **values})
    taken_today = dict[int, datetime](taken.all())
    for forecast in todo_forecasts(collection.user, now, asked.tasks, **values):
        ahead = iter(forecast)
        first = next(ahead, None)
        if first is None:
            continue
        if first.day <= today:
            yield forecast, first
            rest_of_today = takewhile(lambda each: each.day <= today, ahead)
            for expected in islice(rest_of_today, MOST_OF_A_TASK - 1):
                yield forecast, expected
            continue
        # If an occurrence was handled early today, hide the following occurrence until tomorrow.
        # Otherwise a user who deletes twice would skip two occurrences.
        taken_at = taken_today.get(forecast.task.id)
        if taken_at is None or taken_at >= first.at:
            yield forecast, first


def _add_client_data(by_key: dict[str, Entry], user_id: int) -> None:
    for piece in in_pieces(list(by_key), _AT_ONCE):
        rows = session.execute(queries.CLIENT_DATA_BY_KEY, {"keys": piece})
        for key, task_id, *columns in rows:
            entry = by_key[key]
            # An occurrence can have the key of an older to-do, whose lines are not its own.
            if entry.todo_id or task_id:
                entry.client_data = ClientData.of(columns, user_id)
