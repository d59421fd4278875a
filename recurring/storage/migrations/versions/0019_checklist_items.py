"""Checklist items get ids, and hold who ticked them and when.

An item used to be known by its text, and its tick was found in the record of changes. The record
gets the same ids, so that the activity reads as it did and earlier changes can still be undone.
Lines with no details are numbered from 1, so most checklists need no write. The lines themselves
and the rows' versions stay as they are, so no CalDAV client sees a change.
"""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

DETAILS = "\x1e"
MARK = len("[ ] ")
AT_ONCE = 200
PLACEHOLDER = re.compile(r"\$+\{?[a-z]+(?:[+-][0-9]+)?\}?")

tasks = sa.table("tasks", sa.column("id"), sa.column("checklist", sa.Text))
todos = sa.table("todos", sa.column("id"), sa.column("checklist", sa.Text), sa.column("task_id"))
changes = sa.table("changes", sa.column("id"), sa.column("undoes"))
edits = sa.table(
    "edits",
    *map(sa.column, ("id", "user_id", "change_id", "by_name", "table_name", "row_id")),
    sa.column("at", sa.DateTime),
    sa.column("fields", sa.JSON),
)
NAMES_A_CHECKLIST = sa.cast(edits.c.fields, sa.Text).contains('"checklist":')

# An item's text, and how many before it have the same.
Key = tuple[str, int]
Ticks = dict[Key, dict[str, Any]]


def upgrade() -> None:
    for ids in _in_pieces({*_edited(tasks)}):
        _upgrade_tasks(ids)
    for ids in _in_pieces({*_edited(todos), *_unlike_their_tasks()}):
        _upgrade_todos(ids)


class Ids:
    """Gives out the ids of one row's items. Those of the `model` checklist count from 1."""

    def __init__(self, model: str, has_placeholders: bool = False) -> None:
        self._unused = {key: id for id, key in enumerate(_keys(model), start=1)}
        self._has_placeholders = has_placeholders
        self._ids: dict[Key, int] = {}

    def of(self, lines: str) -> list[int]:
        keys = _keys(lines)
        for key in keys:
            if key in self._unused and key not in self._ids:
                self._ids[key] = self._unused.pop(key)
        for key in keys:
            if key not in self._ids:
                self._ids[key] = self._filled_from(key[0]) or self._spare(key)
        return [self._ids[key] for key in keys]

    def _filled_from(self, text: str) -> int | None:
        """Returns the id of the task's item whose placeholders were filled to make this text."""
        for key in self._unused:
            if self._has_placeholders and _fits(key[0], text):
                return self._unused.pop(key)
        return None

    def _spare(self, key: Key) -> int:
        # It follows from the text, so an item that a task once had is the same in all its to-dos.
        id = 101 + zlib.crc32(repr(key).encode()) % 2**23
        while id in self._ids.values():
            id += 1
        return id


def _fits(template: str, text: str) -> bool:
    first, *rest = PLACEHOLDER.split(template)
    if not rest or not text.startswith(first) or not text.endswith(rest[-1]):
        return False
    return all(piece in text for piece in rest)


def _is_as_made(lines: str, tasks_lines: str) -> bool:
    """Returns whether a to-do has just its task's items, which its lines then number rightly."""
    own = lines.splitlines()
    templates = tasks_lines.splitlines()
    return len(own) == len(templates) and all(
        template[MARK:] == line[MARK:] or _fits(template[MARK:], line[MARK:])
        for template, line in zip(templates, own, strict=True)
    )


def _upgrade_tasks(ids: Sequence[int]) -> None:
    history = _history(tasks, ids)
    rows = _execute(sa.select(tasks.c.id, tasks.c.checklist).where(tasks.c.id.in_(ids)))
    present = {row.id: row.checklist for row in rows}
    new_edits = []
    for id in ids:
        rewritten, _ = _replay(history[id], Ids(present.get(id, "")))
        new_edits += rewritten
    _save_edits(new_edits)


def _upgrade_todos(ids: Sequence[int]) -> None:
    history = _history(todos, ids)
    query = sa.select(todos.c.id, todos.c.checklist, tasks.c.checklist)
    query = query.outerjoin_from(todos, tasks, tasks.c.id == todos.c.task_id)
    rows = {id: (own, model) for id, own, model in _execute(query.where(todos.c.id.in_(ids)))}
    new_edits = []
    new_rows = []
    for id in ids:
        # A household keeps its record of a to-do that has been erased.
        lines, tasks_lines = rows.get(id, ("", None))
        if not history[id] and _is_as_made(lines, tasks_lines or ""):
            continue
        item_ids = Ids(tasks_lines, has_placeholders=True) if tasks_lines else Ids(lines)
        # Its present items have the first choice of its task's ids.
        item_ids.of(lines)
        rewritten, ticks = _replay(history[id], item_ids)
        new_edits += rewritten
        stored = _with_details(lines, item_ids, ticks)
        if stored != lines:
            new_rows.append({"todo_id": id, "stored": stored})
    _save_edits(new_edits)
    if new_rows:
        update = todos.update().where(todos.c.id == sa.bindparam("todo_id"))
        op.get_bind().execute(update.values(checklist=sa.bindparam("stored")), new_rows)


def _replay(history: Sequence[Any], ids: Ids) -> tuple[list[dict[str, Any]], Ticks]:
    """Returns a row's edits with ids and ticks in them, and the last tick of each item."""
    rewritten = []
    ticks: Ticks = {}
    for edit in history:
        before, after = edit.fields["checklist"]
        new_before = before and _with_details(before, ids, ticks)
        for key in _done(after or "") - _done(before or ""):
            # An Undo only put back the tick that someone had made before.
            if not (edit.undoes and key in ticks):
                at = edit.at.replace(tzinfo=UTC).isoformat()
                ticks[key] = {"by": edit.by_name, "at": at, "owner": edit.user_id}
        pair = [new_before, after and _with_details(after, ids, ticks)]
        if pair != [before, after]:
            rewritten.append({"edit_id": edit.id, "new": edit.fields | {"checklist": pair}})
    return rewritten, ticks


def _with_details(lines: str, ids: Ids, ticks: Ticks) -> str:
    done = _done(lines)
    details = []
    for key, id in zip(_keys(lines), ids.of(lines), strict=True):
        tick = ticks.get(key, {}) if key in done else {}
        details.append({"id": id} | tick)
    if details == [{"id": id} for id in range(1, len(details) + 1)]:
        return lines
    return lines + DETAILS + json.dumps(details, separators=(",", ":"))


def _keys(lines: str) -> list[Key]:
    seen = Counter[str]()
    keys = []
    for line in lines.splitlines():
        text = line[MARK:]
        keys.append((text, seen[text]))
        seen[text] += 1
    return keys


def _done(lines: str) -> set[Key]:
    pairs = zip(_keys(lines), lines.splitlines(), strict=True)
    return {key for key, line in pairs if line.startswith("[x] ")}


def _edited(table: sa.TableClause) -> Sequence[int]:
    its = (edits.c.table_name == table.name, NAMES_A_CHECKLIST)
    return _execute(sa.select(edits.c.row_id).where(*its).distinct()).scalars().all()


def _unlike_their_tasks() -> Sequence[int]:
    unticked = sa.func.replace(todos.c.checklist, "[x] ", "[ ] ")
    query = sa.select(todos.c.id).join_from(todos, tasks, tasks.c.id == todos.c.task_id)
    query = query.where(todos.c.checklist != "", tasks.c.checklist != "")
    return _execute(query.where(unticked != tasks.c.checklist)).scalars().all()


def _history(table: sa.TableClause, ids: Sequence[int]) -> defaultdict[int, list[Any]]:
    """Returns the edits of each row's checklist, oldest first."""
    query = sa.select(edits, changes.c.undoes)
    query = query.outerjoin_from(edits, changes, changes.c.id == edits.c.change_id)
    query = query.where(edits.c.table_name == table.name, edits.c.row_id.in_(ids))
    history = defaultdict(list)
    for edit in _execute(query.where(NAMES_A_CHECKLIST).order_by(edits.c.id)):
        if "checklist" in edit.fields:
            history[edit.row_id].append(edit)
    return history


def _save_edits(rewritten: list[dict[str, Any]]) -> None:
    if rewritten:
        update = edits.update().where(edits.c.id == sa.bindparam("edit_id"))
        op.get_bind().execute(update.values(fields=sa.bindparam("new", type_=sa.JSON)), rewritten)


def _in_pieces(ids: set[int]) -> Iterator[list[int]]:
    in_order = sorted(ids)
    for start in range(0, len(in_order), AT_ONCE):
        yield in_order[start : start + AT_ONCE]


def _execute(query: sa.Executable) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(query)
