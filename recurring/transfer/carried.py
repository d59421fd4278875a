"""What our CSV and iCalendar exports carry besides, so that they bring back the same future.

Each value is text under a name: a column in one, and an X-RECURRING property in the other.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timezone
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

import sqlalchemy as sa

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.taken import ZONES_APART, logged_since
from recurring.invalid import Invalid
from recurring.schedule import Occurrence
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.items import fingerprint

Value = TypeVar("Value")

# A task's options, and how each is read back.
_OPTIONS: dict[str, Callable[[str], Any]] = {
    "days_early": int,
    "due_within": str,
    "missed": str,
    "if_open": str,
    "essential": lambda text: text.lower() == "true",
}
NAMES = (
    *(name.replace("_", " ") for name in _OPTIONS),
    *("paused until", "next", "taken", "set at", "shows on", "series", "occurrence"),
)
LEFT_OUT = (
    "A CSV or iCalendar export has no automations, monitors, logs or settings, such as "
    "holidays and a vacation. The JSON export has them."
)


class TodoRow(NamedTuple):
    """The columns that are exported. It costs far less than a model's object."""

    id: int
    title: str
    notes: str
    checklist: str
    flagged: bool
    list_id: int | None
    state: str
    due_date: date | None
    due_time: time | None
    shows_on: date | None
    task_id: int | None
    scheduled_for: datetime | None
    filled_for: datetime | None
    occurrence_key: str | None
    created_at: datetime
    closed_at: datetime | None


@dataclass
class Carried:
    options: TaskFields
    paused_until: date | None
    pending: Occurrence | None
    taken: list[Occurrence]
    set_at: datetime | None
    shows_on: date | None
    occurrence: Occurrence | None


def uids(user: User) -> Callable[..., str]:
    """Names things of this account, alike in every export and in no other account's."""
    account = user.id, user.created_at.timestamp()
    return lambda *identity: f"{fingerprint(*account, *identity)}@recurring"


def tasks_of(user: User, now: datetime) -> Iterator[tuple[Task, dict[str, str]]]:
    theirs = visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    tasks = session.scalars(theirs).all()
    logs = logged_since([task.id for task in tasks], now - ZONES_APART)
    for task in tasks:
        yield (
            task,
            {name.replace("_", " "): str(getattr(task, name) or "") for name in _OPTIONS}
            | {
                "paused until": str(task.paused_until or ""),
                "next": _written(task.pending) if task.pending else "",
                "taken": " ".join(sorted(_written(each.occurrence) for each in logs[task.id])),
                "set at": task.schedule_set_at.isoformat(),
            },
        )


def todos_of(user: User) -> Iterator[tuple[TodoRow, dict[str, str]]]:
    columns = (Todo.__table__.c[name] for name in TodoRow._fields)
    theirs = sa.select(*columns).where(visible_to(Todo, user.id), Todo.kept()).order_by(Todo.id)
    uid, series = uids(user), dict[int, str]()
    found = session.connection().execute(theirs.execution_options(yield_per=1000))
    for todo in map(TodoRow._make, chain.from_iterable(found.partitions())):
        shows_on, task_id = todo.shows_on, todo.task_id
        more = {"shows on": shows_on.isoformat()} if shows_on else {}
        if task_id:
            more["series"] = series.get(task_id) or series.setdefault(
                task_id, uid("tasks", task_id)
            )
        if (at := todo.scheduled_for) and (seen := todo.filled_for):
            more["occurrence"] = _written(Occurrence(at, seen))
        yield todo, more


def read_carried(texts: Mapping[str, str]) -> Carried:
    def one(name: str, read: Callable[[str], Value]) -> Value | None:
        try:
            return read(texts[name]) if texts.get(name) else None
        except (ValueError, OverflowError):
            raise Invalid("file", f"Its “{name}” is not as Recurring wrote it.") from None

    options = {name: one(name.replace("_", " "), read) for name, read in _OPTIONS.items()}
    return Carried(
        cast(TaskFields, {name: value for name, value in options.items() if value is not None}),
        one("paused until", date.fromisoformat),
        one("next", _occurrence),
        one("taken", lambda text: list(map(_occurrence, text.split()))) or [],
        one("set at", lambda text: _occurrence(text).at),
        one("shows on", date.fromisoformat),
        one("occurrence", _occurrence),
    )


def _written(each: Occurrence) -> str:
    """The local time, with the offset that makes it the instant."""
    offset = datetime.combine(each.wall, each.wall.time(), UTC) - each.at
    if abs(offset.total_seconds()) >= 24 * 3600:
        return each.at.isoformat()
    return datetime.combine(each.wall, each.wall.time(), timezone(offset)).isoformat()


def _occurrence(text: str) -> Occurrence:
    found = datetime.fromisoformat(text)
    if not (found.tzinfo and 1900 < found.year < 2300):
        raise ValueError
    return Occurrence(found.astimezone(UTC), found.replace(tzinfo=None))
