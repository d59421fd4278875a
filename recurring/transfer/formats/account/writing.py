"""The whole account as JSON. It holds no password hash, token, header value or signing secret.

Nor does it hold a channel, or anything of another account but its name in a list.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, groupby, islice, repeat
from operator import itemgetter, methodcaller
from typing import Any

import sqlalchemy as sa
from marshmallow import Schema

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.occurrences.record import owed_turns_by_task
from recurring.storage.db import Base, Instant, session
from recurring.tasks.action import without_secrets
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.handovers import unseen_by
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.caldav.synced import KEPT_BY, Resource
from recurring.todos.checklist import items_in, texts_in
from recurring.todos.checklist.ticks import TickReader
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.todo import PLACE, Todo, due_text
from recurring.transfer.exporting.seen_lists import SeenList, lists_seen_by
from recurring.transfer.formats.account import schema as parts
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.formats.account.phrases import note_phrases
from recurring.transfer.properties import with_properties
from recurring.wording import Phrase

_as_json = json.JSONEncoder(
    default=methodcaller("isoformat"), check_circular=False, separators=(",", ":")
).encode
# A to-do can be 800 KB as JSON.
_AT_ONCE = 10


def write_account(user: User, now: datetime) -> Iterator[str]:
    """A piece at a time, so that years of history need little memory."""
    head = {
        "format": parts.FORMAT,
        "version": parts.VERSION,
        "exported_at": now.isoformat(),
        "account": _settings(user, now),
        "lists": list(map(_list, lists_seen_by(user).values())),
    }
    yield json.dumps(head)[:-1]
    yield from _array("tasks", _tasks(user), 1)
    yield from _array("todos", _todos(user), _AT_ONCE)
    yield "}\n"


def _list(seen: SeenList) -> Entry:
    own = {name: getattr(seen.calendar, name, None) for name in ("zone", "holidays", "date_format")}
    return dict(
        parts.ListPart().dump(
            seen._asdict() | own | {"members": [n._asdict() for n in seen.members]}
        )
    )


def _tasks(user: User) -> Iterator[Entry]:
    theirs = (visible_to(Task, user.id), Task.not_deleted())
    columns = _select(parts.TaskPart(), Task, Task.turn_progress)
    pauses, held, unseen = defaultdict(list), defaultdict(list), unseen_by(user, *theirs)
    found = sa.select(Pause.task_id, Pause.state, Pause.started_at, Pause.ended_at).join(Task)
    for task_id, state, *ends in session.execute(found.where(*theirs).order_by(Pause.id)):
        if part := unseen[task_id].seen_part(*ends):
            pauses[task_id].append({"state": state, "started_at": part[0], "ended_at": part[1]})
    days = sa.select(HeldDay.task_id, HeldDay.day).join(Task).where(*theirs)
    for task_id, day in session.execute(days.order_by(HeldDay.day)):
        if not unseen[task_id].hides(day):
            held[task_id].append(day)
    logged = (
        _select(parts.RunPart(), Run, Run.task_id)
        .join(Task)
        .where(*theirs, visible_to(Run, user.id))
    )
    in_order = _entries(logged.order_by(Run.task_id, Run.due_at, Run.id))
    logs, write_action = groupby(in_order, itemgetter("task_id")), parts.ActionPart().dump
    log = next(logs, None)
    owed = owed_turns_by_task(session.scalars(sa.select(Task.id).where(*theirs)).all())
    for task in _entries(columns.where(*theirs).order_by(Task.id)):
        runs = []
        while log and log[0] <= task["id"]:
            runs = list(map(_without_nulls, log[1])) if log[0] == task["id"] else []
            log = next(logs, None)
        for run in runs:
            del run["task_id"]
            if "target" in run:
                note_phrases(run, "target", "result")
        if halted_at := task["halted_at"]:
            task["halted_at"] = unseen[task["id"]].first_seen(datetime.fromisoformat(halted_at))
        turns = read_turns(task["turns"] or "", task["turn_by"], task.pop("turn_progress"))
        next_turn = {"place": turns.place, "week": turns.week, "taken": owed[task["id"]]}
        for field in TASK_FIELDS.plain:
            task[field.name] = field.kind.as_given(task[field.name])
        yield task | {
            "turns": turns.order,
            "next_turn": next_turn if turns.has_begun else None,
            "checklist": texts_in(task["checklist"]),
            "checklist_ids": [item.id for item in items_in(task["checklist"])],
            "action": write_action(without_secrets(task["action"])),
            "runs": runs,
            "pauses": pauses[task["id"]],
            "held_days": held[task["id"]],
        }


def _todos(user: User) -> Iterator[Entry]:
    reader = TickReader(user)
    found = _select(parts.TodoPart(), Todo, PLACE.label("place"), Todo.due_date, Todo.due_time)
    found = with_properties(found).add_columns(KEPT_BY.label("kept_by"), Resource.kept_for_others)
    for todo in _entries(
        found.where(visible_to(Todo, user.id), Todo.not_deleted()).order_by(Todo.id)
    ):
        lines = KeptLines(todo.pop("kept"), todo.pop("kept_by"), todo.pop("kept_for_others"), {})
        if lines.kept is not None:
            todo["properties"] = lines.given_to(user.id)
        todo["due"] = due_text(todo.pop("due_date"), todo.pop("due_time"))
        if stored := todo.pop("checklist"):
            todo["checklist"] = [_without_nulls(item) for item in reader.as_json(stored)]
        for field in TODO_FIELDS.plain:
            value = todo.pop(field.name)
            if value != field.kind.blank:
                todo[field.name] = field.kind.as_given(value)
        if todo["notice_about"] or isinstance(todo["title"], Phrase):
            note_phrases(todo, "title", "notes")
        if todo["state"] != "open":
            del todo["place"]
        for name in ("edited", "notes", "properties"):
            if not todo.get(name):
                todo[name] = None
        yield _without_nulls(todo)


def _without_nulls(entry: Entry) -> Entry:
    """A missing value reads as its default. Written out, those are a third of an export."""
    return {name: value for name, value in entry.items() if value is not None}


def _select(part: Schema, model: type[Base], *more: Any) -> sa.Select[*tuple[Any, ...]]:
    """The columns that the format names. Dumping objects through it costs five times as much."""
    names = (field.data_key or name for name, field in part.fields.items())
    columns = model.__table__.c
    return sa.select(*(columns[name] for name in names if name in columns), *more)


def _entries(query: sa.Select[*tuple[Any, ...]]) -> Iterator[Entry]:
    """Instants are taken as the driver gives them: in UTC, and from SQLite as text. Making each
    into an object with a zone, only to write it out, is a quarter of the whole export."""
    columns = query.selected_columns
    instants = [str(name) for name, each in columns.items() if isinstance(each.type, Instant)]
    as_stored = query.with_only_columns(
        *(
            sa.type_coerce(each, sa.types.NullType) if name in instants else each
            for name, each in columns.items()
        )
    )
    found = session.connection().execute(as_stored.execution_options(yield_per=_AT_ONCE))
    names = list(map(str, columns.keys()))
    for entry in map(dict, map(zip, repeat(names), chain.from_iterable(found.partitions()))):
        for name in instants:
            if moment := entry[name]:
                entry[name] = str(moment).replace(" ", "T").removesuffix(".000000") + "+00:00"
        yield entry


def _array(name: str, items: Iterable[Entry], at_once: int) -> Iterator[str]:
    yield f',\n"{name}": ['
    items, comma = iter(items), ""
    while piece := list(islice(items, at_once)):
        # An entry to a line. No text can hold this, since its quotes would be escaped.
        yield comma + "\n" + _as_json(piece)[1:-1].replace('},{"id":', '},\n{"id":')
        comma = ","
    yield "\n]"


def _settings(user: User, now: datetime) -> Entry:
    names = ("zone", "zone_fixed", "date_format", "holidays", "summary_at")
    settings = {name: getattr(user, name) for name in names}
    settings["away_from"], settings["away_until"] = user.calendar.present_or_next(now)
    settings["vacations"] = [each._asdict() for each in user.calendar.planned(now)]
    return {"email": user.email, **parts.AccountPart().dump(settings)}
