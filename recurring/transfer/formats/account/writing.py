"""Writing a whole account as JSON.

The export omits password hashes, tokens, HTTP header values, signing secrets and channels. Of other
accounts, it includes only their names as list members.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, groupby, islice
from operator import itemgetter, methodcaller
from typing import Any

import sqlalchemy as sa
from marshmallow import Schema

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.engine.covering import given_to_their_covers
from recurring.occurrences.record import owed_turns_by_task
from recurring.occurrences.triggers import Trigger, in_force
from recurring.storage.db import session
from recurring.storage.model import Base, Instant
from recurring.tasks.action import without_secrets
from recurring.tasks.attempts import Attempt, read_attempts
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.handovers import unseen_by
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.tally import EndedPeriod
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.caldav.synced import KEPT_BY, Resource
from recurring.todos.checklist import items_in, texts_in
from recurring.todos.checklist.ticks import TickReader
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.todo import PLACE, Todo, due_text
from recurring.transfer.exporting.exported import IS_EXPORTED
from recurring.transfer.exporting.properties import occurrence_properties, with_properties
from recurring.transfer.exporting.seen_lists import SeenList, lists_seen_by
from recurring.transfer.formats.account import schema as parts
from recurring.transfer.formats.account.checklists import exported_checklist
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.formats.account.phrases import note_phrases
from recurring.transfer.formats.account.points import points_by_member
from recurring.wording import Phrase

_as_json = json.JSONEncoder(
    default=methodcaller("isoformat"), check_circular=False, separators=(",", ":")
).encode
# A to-do can be 800 KB as JSON.
_AT_ONCE = 10


def write_account(user: User, now: datetime) -> Iterator[str]:
    """Yields the JSON export a piece at a time, so that long histories need little memory."""
    lists = lists_seen_by(user).values()
    points = points_by_member(user, lists)
    head = {
        "format": parts.FORMAT,
        "version": parts.VERSION,
        "exported_at": now.isoformat(),
        "account": _settings(user, now),
        "lists": [_list(each, points) for each in lists],
    }
    yield json.dumps(head)[:-1]
    yield from _array("tasks", _tasks(user), 1)
    yield from _array("todos", _todos(user, IS_EXPORTED), _AT_ONCE)
    yield from _array("deleted_todos", _todos(user, _in_a_record(user)), _AT_ONCE)
    yield "}\n"


def _list(seen: SeenList, points: dict[int, Entry]) -> Entry:
    entry = seen._asdict()
    for name in ("zone", "holidays", "date_format", "week_starts", "clock", "language"):
        entry[name] = getattr(seen.calendar, name, None)
    entry["members"] = [member._asdict() | points[member.id] for member in seen.members]
    return dict(parts.ListPart().dump(entry))


def _tasks(user: User) -> Iterator[Entry]:
    """Yields each task with its history, omitting periods when the account could not see it."""
    theirs = (visible_to(Task, user.id), Task.not_deleted())
    unseen = unseen_by(user, *theirs)

    pauses = defaultdict(list)
    all_pauses = sa.select(Pause.task_id, Pause.state, Pause.started_at, Pause.ended_at).join(Task)
    for task_id, state, *ends in session.execute(all_pauses.where(*theirs).order_by(Pause.id)):
        if part := unseen[task_id].seen_part(*ends):
            pauses[task_id].append({"state": state, "started_at": part[0], "ended_at": part[1]})

    held_days = defaultdict(list)
    days = sa.select(HeldDay.task_id, HeldDay.day).join(Task).where(*theirs)
    for task_id, day in session.execute(days.order_by(HeldDay.day)):
        if not unseen[task_id].hides(day):
            held_days[task_id].append(day)

    periods = defaultdict(list)
    ended = sa.select(EndedPeriod).join(Task).where(*theirs).order_by(EndedPeriod.last_day)
    for period in session.scalars(ended):
        if not unseen[period.task_id].hides(period.last_day):
            periods[period.task_id].append(parts.PeriodPart().dump(period))

    # Runs and tasks are both read in order of task id, side by side, so that only one task's
    # runs are in memory at a time.
    all_runs = _select(parts.RunPart(), Run, Run.task_id).join(Task)
    all_runs = all_runs.where(*theirs, visible_to(Run, user.id))
    all_runs = all_runs.order_by(Run.task_id, Run.due_at, Run.id)
    logs = groupby(_entries(all_runs), itemgetter("task_id"))
    log = next(logs, None)

    write_action = parts.ActionPart().dump
    task_ids = sa.select(Task.id).where(*theirs)
    owed = owed_turns_by_task(session.scalars(task_ids).all())
    properties = occurrence_properties(user, task_ids)
    tasks = _select(parts.TaskPart(), Task, Task.turn_progress).where(*theirs).order_by(Task.id)
    for task in _entries(tasks):
        id = task["id"]
        runs = []
        while log and log[0] <= id:
            logged_id, logged_runs = log
            if logged_id == id:
                runs = [_run(run) for run in logged_runs]
            log = next(logs, None)

        if task["halted_at"]:
            task["halted_at"] = unseen[id].first_seen(datetime.fromisoformat(task["halted_at"]))
        turns = read_turns(task["turns"] or "", task["turn_by"], task.pop("turn_progress"))
        next_turn = None
        if turns.has_begun:
            next_turn = {"place": turns.place, "week": turns.week, "taken": owed[id]}
        for field in TASK_FIELDS.plain:
            task[field.name] = field.kind.as_given(task[field.name])
        triggers = in_force(task.pop("triggers"), task["schedule"])
        if triggers:
            task["triggers"] = list(map(_trigger, triggers))
        if id in properties:
            task["occurrence_properties"] = properties[id]
        yield task | {
            "turns": turns.order,
            "next_turn": next_turn,
            "checklist": texts_in(task["checklist"]),
            "checklist_ids": [item.id for item in items_in(task["checklist"])],
            "action": write_action(without_secrets(task["action"])),
            "runs": runs,
            "pauses": pauses[id],
            "held_days": held_days[id],
            "periods": periods[id],
        }


def _trigger(trigger: Trigger) -> Entry:
    return {
        "todo_id": trigger.todo_id,
        "ended_at": trigger.ended.at,
        "ended_wall": trigger.ended.wall,
        "text_for": trigger.text_for,
        "at": trigger.occurrence.at,
        "wall": trigger.occurrence.wall,
    }


def _run(stored: Entry) -> Entry:
    run = _without_nulls(stored)
    del run["task_id"]
    if "target" in run or "result" in run:
        note_phrases(run, "target", "result")
    if "attempts" in run:
        run["attempts"] = list(map(_attempt, read_attempts(run["attempts"])))
    return run


def _attempt(attempt: Attempt) -> Entry:
    entry = attempt._asdict()
    for name in ("started_at", "ended_at"):
        entry[name] = entry[name].isoformat()
    note_phrases(entry, "result")
    return entry


def _in_a_record(user: User) -> sa.ColumnElement[bool]:
    """Returns the condition for the deleted to-dos whose checklists are still in a Record."""
    tasks = sa.select(Task.id).where(visible_to(Task, user.id), Task.not_deleted())
    is_a_checklist = Todo.filled_for.is_not(None) & (Todo.checklist != "")
    return Todo.deleted_at.is_not(None) & Todo.task_id.in_(tasks) & is_a_checklist


def _todos(user: User, which: sa.ColumnElement[bool]) -> Iterator[Entry]:
    """Yields each to-do, without the values that are null, empty or false."""
    reader = TickReader(user)
    found = _select(
        parts.DeletedTodoPart(), Todo, PLACE.label("place"), Todo.due_date, Todo.due_time
    )
    found = with_properties(found).add_columns(KEPT_BY.label("kept_by"), Resource.kept_for_others)
    found = found.where(visible_to(Todo, user.id), which).order_by(Todo.id)
    # The record of changes is not exported, and only it says that these are not merely lent.
    chosen_ids = given_to_their_covers(visible_to(Todo, user.id))
    for todo in _entries(found):
        if todo["id"] in chosen_ids:
            todo["passed_from_id"] = todo["assignee_id"]
        lines = KeptLines(todo.pop("kept"), todo.pop("kept_by"), todo.pop("kept_for_others"), {})
        if lines.kept is not None:
            todo["properties"] = lines.given_to(user.id)
        todo["due"] = due_text(todo.pop("due_date"), todo.pop("due_time"))
        if stored := todo.pop("checklist"):
            todo |= exported_checklist(reader.all_items_in(stored))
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
    """Returns the entry without its nulls, which would be a third of an export."""
    return {name: value for name, value in entry.items() if value is not None}


def _select(part: Schema, model: type[Base], *more: Any) -> sa.Select[*tuple[Any, ...]]:
    """Returns a query for the model's columns that are fields of the schema `part`, plus `more`.

    Loading ORM objects and dumping them through the schema would cost five times as much.
    """
    names = (field.data_key or name for name, field in part.fields.items())
    columns = model.__table__.c
    return sa.select(*(columns[name] for name in names if name in columns), *more)


def _entries(query: sa.Select[*tuple[Any, ...]]) -> Iterator[Entry]:
    """Yields each row of the query as a dict, with its instants as ISO text in UTC."""
    columns = query.selected_columns
    instants = [str(name) for name, each in columns.items() if isinstance(each.type, Instant)]
    # Skip the Instant type's conversion, and format the driver's raw value, which is in UTC (and is
    # text on SQLite). Building aware datetimes would take a quarter of the export's time.
    selected = []
    for name, column in columns.items():
        if name in instants:
            column = sa.type_coerce(column, sa.types.NullType)
        selected.append(column)
    as_stored = query.with_only_columns(*selected)
    found = session.connection().execute(as_stored.execution_options(yield_per=_AT_ONCE))
    names = list(map(str, columns.keys()))
    for row in chain.from_iterable(found.partitions()):
        entry = dict(zip(names, row, strict=False))
        for name in instants:
            if moment := entry[name]:
                entry[name] = str(moment).replace(" ", "T").removesuffix(".000000") + "+00:00"
        yield entry


def _array(name: str, items: Iterable[Entry], at_once: int) -> Iterator[str]:
    """Yields a named JSON array in pieces of `at_once` entries."""
    yield f',\n"{name}": ['
    items = iter(items)
    comma = ""
    while piece := list(islice(items, at_once)):
        # Put each entry on its own line. User text cannot match the pattern, because its quotes are
        # escaped.
        yield comma + "\n" + _as_json(piece)[1:-1].replace('},{"id":', '},\n{"id":')
        comma = ","
    yield "\n]"


def _settings(user: User, now: datetime) -> Entry:
    names = (
        "zone",
        "zone_fixed",
        "date_format",
        "week_starts",
        "clock",
        "language",
        "holidays",
        "summary_at",
    )
    settings = {name: getattr(user, name) for name in names}
    settings["away_from"], settings["away_until"] = user.calendar.present_or_next(now)
    settings["vacations"] = [each._asdict() for each in user.calendar.planned(now)]
    return {"email": user.email, **parts.AccountPart().dump(settings)}
