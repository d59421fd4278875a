"""Finding the task or to-do that each of a file's rows became in an earlier import."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import owned_by, visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.imported import Imported, ImportedRow
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo, due_text
from recurring.transfer.extras import uids
from recurring.transfer.importing.changed_rows.rows import Digests, field_digest, name_digest
from recurring.transfer.importing.known import EVENT
from recurring.transfer.items import Item, fingerprint

Model = type[Task] | type[Todo]
# What tells rows with one title apart, such as a chore in two rooms. The surest comes first.
_TELLING = (("tags", "who", "notes"), ("tags",), ("notes",), ("schedule",), ("who",), ())


@dataclass(slots=True)
class Earlier:
    """An existing task or to-do that an earlier import created from a row."""

    model: Model
    id: int
    digests: Digests | None
    """The row's digests at its last import. None if imported by 0.2.0, which stored none."""
    keys: list[str] = field(default_factory=list)
    is_live: bool = False
    name: str = ""
    due: str = ""
    """`name` (title and list) and `due` are digests, used to match rows that have no id."""
    title: str = ""
    day: date | None = None
    """`title` and `day` are set only for the to-do of a calendar's event."""
    has_other_command: bool = False
    """For a cron job's monitor, whether the file's command differs from the one that it keeps."""

    @property
    def is_event(self) -> bool:
        return any(key.startswith(EVENT) for key in self.keys)


def match_earlier(user: User, items: Sequence[Item]) -> tuple[dict[str, Earlier], list[Earlier]]:
    """Returns the existing task or to-do for each item that has one, by item key.

    Items are matched by key, then by title and list, and then by their id in our own export. No
    task or to-do is matched to two items. Also returns the open events whose keys the file lacks.
    """
    keys = {item.key for item in items}
    names = {Digests(item.digests).name for item in items if not item.has_id}
    found = {}
    absent = []
    absent_events = []
    for earlier in _imported_before(user):
        in_file = [key for key in earlier.keys if key in keys]
        if in_file:
            found[in_file[-1]] = earlier
            keys.difference_update(in_file)
        elif earlier.name in names:
            absent.append(earlier)
        elif earlier.is_live and earlier.is_event:
            absent_events.append(earlier)
    unknown = [item for item in items if item.key in keys]
    found |= _match_by_name([item for item in unknown if not item.has_id], absent)
    return found | _match_own_export(user, unknown), absent_events


def _match_by_name(items: list[Item], absent: list[Earlier]) -> dict[str, Earlier]:
    """Matches rows that have no id to earlier imports whose keys are no longer in the file.

    Editing such a row changes its key, so rows are matched on title and list. The closest matches
    are made first, so that rows with the same title each get the right one.
    """
    found: dict[str, Earlier] = {}
    live = [each for each in absent if each.is_live]
    closed = [each for each in absent if not each.is_live]
    open_first = sorted(items, key=lambda item: item.state != "open")
    live = _pair(items, live, ("due", "repeats"), found)
    closed = _pair(items, closed, ("due", "repeats"), found)
    live = _pair(open_first, live, ("repeats",), found)
    _pair(open_first, live, (), found)
    closed = _pair(items, closed, ("due",), found)
    # What remains was closed in Recurring, and has a different date from the row. An open row is
    # then a new item, such as next year's. A closed row matches if it was open at the last import:
    # it has since been ticked off in both places.
    open_in_file = [each for each in closed if each.digests and _says_open(each.digests)]
    _pair([item for item in items if item.state != "open"], open_in_file, (), found)
    return found


def _pair(
    items: list[Item], candidates: list[Earlier], alike: tuple[str, ...], found: dict[str, Earlier]
) -> list[Earlier]:
    """Adds to `found` the matches on title, list and the attributes named in `alike`.

    Of several such matches, it takes the one that is most alike in its other fields. Returns the
    candidates that are still unmatched.
    """
    for fields in _TELLING:
        items = [item for item in items if item.key not in found]
        if not (items and candidates):
            break
        candidates = _pair_exactly(items, candidates, alike, fields, found)
    return candidates


def _pair_exactly(
    items: list[Item],
    candidates: list[Earlier],
    alike: tuple[str, ...],
    fields: tuple[str, ...],
    found: dict[str, Earlier],
) -> list[Earlier]:
    def likeness(name: str, due: str, repeats: bool, digests: Digests) -> tuple[object, ...]:
        values = {"due": due, "repeats": repeats}
        return name, *(values[each] for each in alike), *map(digests.of_field, fields)

    waiting = defaultdict[tuple[object, ...], list[Earlier]](list)
    for earlier in reversed(candidates):
        said = earlier.digests or Digests()
        waiting[likeness(earlier.name, earlier.due, earlier.model is Task, said)].append(earlier)
    for item in items:
        digests = Digests(item.digests)
        due = digests.of_field("due")
        if same := waiting.get(likeness(digests.name, due, bool(item.schedule), digests)):
            found[item.key] = same.pop()
    left = [earlier for same in waiting.values() for earlier in same]
    return sorted(left, key=lambda earlier: earlier.id)


def _says_open(digests: Digests) -> bool:
    return digests.of_field("state") == field_digest("open")


def _match_own_export(user: User, items: list[Item]) -> dict[str, Earlier]:
    """Matches edited rows of the account's own CSV export to their tasks and to-dos."""
    edited = {
        item.key: Digests(item.exported_as)
        for item in items
        if item.exported_as and item.exported_as != item.digests
    }
    if not edited:
        return {}
    uid = uids(user)
    found = {}
    for model in (Task, Todo):
        seen = sa.select(model.id).where(visible_to(model, user.id), model.not_deleted())
        for id in session.scalars(seen):
            key = fingerprint(uid(model.__tablename__, id))
            if key in edited:
                found[key] = Earlier(model, id, edited[key], [key])
    return found


def imported_monitors(user: User) -> list[tuple[Task, Earlier]]:
    """Returns the account's monitors that were imported, oldest first."""
    digests, later_keys = _rows_of(user)
    rows = (
        sa.select(Task, Imported.fingerprint)
        .join(Imported, Imported.task_id == Task.id)
        .where(owned_by(Imported, user), visible_to(Task, user.id), Task.not_deleted())
        .where(Task.grace.is_not(None))
        .order_by(Task.id)
    )
    keys = defaultdict[Task, list[str]](list)
    for task, key in session.execute(rows):
        keys[task].append(key)
    found = []
    for task, first_keys in keys.items():
        which = Task, task.id
        all_keys = first_keys + later_keys.get(which, [])
        found.append((task, Earlier(Task, task.id, digests.get(which), all_keys, is_live=True)))
    return found


def _imported_before(user: User) -> Iterator[Earlier]:
    """Yields each task and to-do that the account can see and that was imported."""
    lists = {each.id: each.name for each in lists_of(user)}
    digests, later_keys = _rows_of(user)

    def earlier(model: Model, row: Any, keys: list[str], due: str) -> Earlier:
        which = model, row.id
        said = digests.get(which)
        found = Earlier(model, row.id, said, keys + later_keys.get(which, []), bool(row.is_live))
        if said:
            found.name = said.name
            found.due = said.of_field("due")
        else:
            found.name = name_digest(row.title, lists.get(row.list_id, ""))
            found.due = field_digest(due)
        return found

    tasks = (
        sa.select(Task.id, Task.title, Task.list_id, Imported.fingerprint)
        .add_columns((Task.state != "finished").label("is_live"))
        .join(Imported, Imported.task_id == Task.id)
        .where(owned_by(Imported, user), visible_to(Task, user.id), Task.not_deleted())
        .where(Task.automation.is_(False))
        .order_by(Task.id)
    )
    rows_by_task = defaultdict(list)
    for row in session.execute(tasks):
        rows_by_task[row.id].append(row)
    for rows in rows_by_task.values():
        yield earlier(Task, rows[0], [row.fingerprint for row in rows], "")
    todos = (
        sa.select(Todo.id, Todo.title, Todo.list_id, Todo.import_key, Todo.due_date, Todo.due_time)
        .add_columns((Todo.is_open() & Todo.task_id.is_(None)).label("is_live"))
        .add_columns(Todo.is_open().label("is_open"))
        .where(visible_to(Todo, user.id), Todo.not_deleted(), Todo.import_key.is_not(None))
        .order_by(Todo.id)
    )
    for row in session.execute(todos.execution_options(yield_per=1000)):
        due = due_text(row.due_date, row.due_time) or ""
        todo = earlier(Todo, row, row.import_key.split(), due)
        if todo.is_event:
            todo.title = row.title
            todo.day = row.due_date
            # An event that was moved out of a series belongs to its task, and can be moved again.
            todo.is_live = bool(row.is_open)
        yield todo


def _rows_of(
    user: User,
) -> tuple[dict[tuple[Model, int], Digests], dict[tuple[Model, int], list[str]]]:
    """Returns two dicts by (model, id): the latest digests, and the keys added by later edits."""
    digests: dict[tuple[Model, int], Digests] = {}
    keys = defaultdict[tuple[Model, int], list[str]](list)
    columns = (ImportedRow.task_id, ImportedRow.todo_id, ImportedRow.key, ImportedRow.digests)
    theirs = sa.select(*columns).where(owned_by(ImportedRow, user)).order_by(ImportedRow.id)
    for row in session.execute(theirs.execution_options(yield_per=1000)):
        which = (Task, row.task_id) if row.task_id else (Todo, row.todo_id)
        digests[which] = Digests(row.digests)
        if row.key:
            keys[which].append(row.key)
    return digests, keys
