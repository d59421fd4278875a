"""What our CSV and iCalendar exports carry besides, so that they bring back the same future.

Each value is text under a name: a column in one, and an X-RECURRING property in the other.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timezone, tzinfo
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.taken import ZONES_APART, logged_since
from recurring.invalid import Invalid
from recurring.schedule import Occurrence, ScheduleError, zone_named
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.todo import Todo
from recurring.transfer.items import fingerprint
from recurring.transfer.seen_lists import Lists, SeenList

Value = TypeVar("Value")

_NEVER = "never"
NO_HOLIDAYS = "none"
# A task's options, and how each is read back. A to-do has those of its reminders too.
_OPTIONS: dict[str, Callable[[str], Any]] = {
    "days_early": int,
    "due_within": str,
    "missed": str,
    "if_open": str,
    "essential": lambda text: text.lower() == "true",
    "remind_before": lambda text: [] if text == _NEVER else list(map(int, text.split())),
    "nag_every": int,
    "escalate_after": int,
    "turn_by": str,
}
_WRITTEN_AS = {name.replace("_", " "): name for name in _OPTIONS}
NAMES = (
    *_WRITTEN_AS,
    *("paused until", "next", "taken", "set at", "shows on", "series", "occurrence"),
    *("snoozed until", "closed by", "next turn", "me", "list zone", "list holidays", "holidays"),
)
_OFTEN_ALIKE = ("series", "closed by", "me", "list zone", "list holidays")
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
    closed_by: str | None
    assignee_id: int | None
    remind_before: str | None
    nag_every: int | None
    escalate_after: int | None
    snoozed_until: datetime | None


@dataclass
class Carried:
    options: TaskFields
    paused_until: date | None
    pending: Occurrence | None
    taken: list[Occurrence]
    set_at: datetime | None
    shows_on: date | None
    occurrence: Occurrence | None
    snoozed_until: datetime | None
    closed_by: str | None
    turns: Turns
    """Whose turn is next. The order of the turns is in "who"."""
    holidays: str | None
    """Those that `pending` and `taken` were worked out with."""


# Each can be 280 kB.
_AT_ONCE = 20


def uids(user: User) -> Callable[..., str]:
    """Names things of this account, alike in every export and in no other account's."""
    account = user.id, user.created_at.timestamp()
    return lambda *identity: f"{fingerprint(*account, *identity)}@recurring"


def tasks_of(user: User, lists: Lists, now: datetime) -> Iterator[tuple[Task, dict[str, str]]]:
    theirs = visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    logs = logged_since(session.scalars(theirs.with_only_columns(Task.id)).all(), now - ZONES_APART)
    for task in session.scalars(theirs.execution_options(yield_per=_AT_ONCE)):
        has_workdays = (schedule := workable(task)) and schedule.moves_for_holidays
        yield (
            task,
            {text: str(getattr(task, name) or "") for text, name in _WRITTEN_AS.items()}
            | {
                "paused until": str(task.paused_until or ""),
                "next": _written(task.pending) if task.pending else "",
                "taken": " ".join(sorted(_written(each.occurrence) for each in logs[task.id])),
                "holidays": (calendar_of(task).holidays or NO_HOLIDAYS) if has_workdays else "",
                "set at": task.schedule_set_at.isoformat(),
                "turn by": task.turn_by if task.turns else "",
                "next turn": _progress_written(task.its_turns) if task.turn_progress else "",
            }
            | _reminders(task)
            | _sharing(lists.get(task.list_id), task.turn_ids),
        )


def todos_of(user: User, lists: Lists) -> Iterator[tuple[TodoRow, dict[str, str]]]:
    columns = (Todo.__table__.c[name] for name in TodoRow._fields)
    theirs = sa.select(*columns).where(visible_to(Todo, user.id), Todo.kept()).order_by(Todo.id)
    uid, series = uids(user), dict[int, str]()
    found = session.connection().execute(theirs.execution_options(yield_per=_AT_ONCE))
    for todo in map(TodoRow._make, chain.from_iterable(found.partitions())):
        shows_on, task_id = todo.shows_on, todo.task_id
        more = {"shows on": shows_on.isoformat()} if shows_on else {}
        if task_id:
            more["series"] = series.get(task_id) or series.setdefault(
                task_id, uid("tasks", task_id)
            )
        if (at := todo.scheduled_for) and (seen := todo.filled_for):
            more["occurrence"] = _written(Occurrence(at, seen))
        if todo.snoozed_until:
            more["snoozed until"] = todo.snoozed_until.isoformat()
        if todo.remind_before is not None or todo.nag_every or todo.escalate_after:
            more |= _reminders(todo)
        if (its := lists.get(todo.list_id)) and (its.calendar or todo.assignee_id):
            more |= _sharing(its, [todo.assignee_id] if todo.assignee_id else [])
            more["closed by"] = todo.closed_by or ""
        yield todo, more


def _reminders(of: Task | TodoRow) -> dict[str, str]:
    return {
        "remind before": _NEVER if of.remind_before == "" else of.remind_before or "",
        "nag every": str(of.nag_every or ""),
        "escalate after": str(of.escalate_after or ""),
    }


def _sharing(its: SeenList | None, member_ids: list[int]) -> dict[str, str]:
    """With "who", a name on each line, which other apps' files have too."""
    found = {}
    if its and its.calendar:
        found = {"list zone": its.calendar.zone, "list holidays": its.calendar.holidays or ""}
    if its and member_ids:
        names = {each.id: each.name for each in its.members}
        found["who"] = "\n".join(names[id] for id in member_ids if id in names)
        found["me"] = next((each.name for each in its.members if each.me), "")
    return found


def held(texts: Mapping[str, str]) -> dict[str, str]:
    """The values that have our names. Those that many items share are kept once, for memory."""
    found = ((name, texts[name]) for name in NAMES if name in texts)
    return {name: sys.intern(text) if name in _OFTEN_ALIKE else text for name, text in found}


def zone_in(texts: Mapping[str, str] | None, otherwise: tzinfo) -> tzinfo:
    """That of an item's local times. One that is not known is refused when its list is made."""
    with suppress(ScheduleError):
        if texts and (name := texts.get("list zone")):
            return zone_named(name)
    return otherwise


def read_carried(texts: Mapping[str, str]) -> Carried:
    def one(name: str, read: Callable[[str], Value]) -> Value | None:
        try:
            return read(texts[name]) if texts.get(name) else None
        except (ValueError, OverflowError):
            raise Invalid("file", f"Its “{name}” is not as Recurring wrote it.") from None

    options = {
        name: one(text, _OPTIONS[name]) for text, name in _WRITTEN_AS.items() if text in texts
    }
    return Carried(
        cast(TaskFields, {name: value for name, value in options.items() if value is not None}),
        one("paused until", date.fromisoformat),
        one("next", _occurrence),
        one("taken", lambda text: list(map(_occurrence, text.split()))) or [],
        one("set at", lambda text: _occurrence(text).at),
        one("shows on", date.fromisoformat),
        one("occurrence", _occurrence),
        one("snoozed until", lambda text: _occurrence(text).at),
        texts.get("closed by"),
        one("next turn", _progress) or Turns(()),
        texts.get("holidays"),
    )


def _progress_written(turns: Turns) -> str:
    """The number of the turn, from 1, then its week, then what was taken ahead of its time."""
    taken = (each.isoformat() for each in turns.taken)
    return " ".join([str(turns.place + 1), str(turns.week or "any"), *taken])


def _progress(text: str) -> Turns:
    number, week, *taken = text.split()
    walls = sorted(datetime.fromisoformat(each).replace(tzinfo=None) for each in taken)
    monday = None if week == "any" else date.fromisoformat(week)
    return Turns((), place=int(number) - 1, week=monday, taken=tuple(walls), has_begun=True)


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
