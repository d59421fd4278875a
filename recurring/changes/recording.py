"""Writing the record as a verb runs.

A row is read before it is first written and again at the commit, and the difference is recorded.
Objects in the session are noticed as they are flushed. Bulk writes call `watch` and `added`.
A model's `recorded` names the columns that count.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from recurring.accounts.members import names_in
from recurring.accounts.user import User
from recurring.changes.differences import Values, columns_for, edits_since, read_rows
from recurring.changes.record import Change, Edit
from recurring.storage import bulk
from recurring.storage.db import Base, session
from recurring.storage.session_state import state_of
from recurring.wording import Phrase


@dataclass
class _Recording:
    user_id: int
    name: str
    now: datetime
    before: dict[type[Base], dict[int, Values | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """Each row's written columns as they were, or None if it is new."""
    brief: dict[type[Base], set[int]] = field(default_factory=lambda: defaultdict(set))
    """Imported rows, which are recorded without their values."""
    made: dict[type[Base], dict[int, Values | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """New rows as they were before the person did anything to them."""
    noted: list[Values] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    """The actor's name in each household that they will have left by the commit."""
    moved_whole: set[int] = field(default_factory=set)
    """The owners whose items all leave or come back together."""
    change: Change | None = None
    """It is saved with its first edit."""


def begin(user: User, now: datetime) -> None:
    """From here to the commit is one change, however many verbs take part."""
    if _current() is None:
        state_of(session).recording = _Recording(user.id, user.name, now)


def watch(model: type[Base], ids: Collection[int], written: Collection[str] | None = None) -> None:
    """To be called before the rows are erased, or have these or any columns `written`."""
    if recording := _current():
        known, brief = recording.before[model], recording.brief.get(model, ())
        wanted = columns_for(model, written)
        unread = [
            id
            for id in ids
            if id not in brief and (row := known.get(id, {})) is not None and wanted - row.keys()
        ]
        for id, values in read_rows(model, unread, wanted).items():
            known[id] = values | (known.get(id) or {})


def write_out(model: type[Base]) -> None:
    """Records now what has been done to its rows, so that a great many need not fit in memory.

    A row that is written again afterwards has two edits in the change.
    """
    if recording := _current():
        known = recording.before[model]
        recording.before[model] = {id: None for id, row in known.items() if row is None}
        changed = {id: row for id, row in known.items() if row}
        if edits := list(edits_since(model, changed, recording.user_id)):
            _save(recording, edits, _in_its_change(recording))


def added(model: type[Base], ids: Collection[int]) -> None:
    if recording := _current():
        recording.before[model] |= dict.fromkeys(ids)


def made(model: type[Base], id: int) -> None:
    """For a new row whose values nobody chose. What is then done to it is recorded as amended."""
    if recording := _current():
        recording.made[model] |= read_rows(model, [id], columns_for(model))


def sign(household_id: int, name: str) -> None:
    """Keeps the actor's name in a household that they are about to leave."""
    if recording := _current():
        recording.names[household_id] = name


def leave_out_moves(owner_id: int) -> None:
    """Keeps a list's deletion, or its return, to one line of its activity and not one an item."""
    if recording := _current():
        recording.moved_whole.add(owner_id)


def imported(model: type[Base], ids: Collection[int]) -> None:
    """For the actor's own new rows, when they are too many to read back while the lock is held."""
    if ids and (recording := _current()):
        recording.brief[model].update(ids)


def note(thing: Any, title: str, fields: dict[str, list[Any]]) -> None:
    """For a change to a shared thing that is not in its own row."""
    if (recording := _current()) and fields:
        row = {"row_id": thing.id, "table_name": thing.__tablename__, "user_id": thing.user_id}
        recording.noted.append(row | {"kind": "changed", "title": title, "fields": fields})


@contextmanager
def suspended() -> Iterator[None]:
    """Records nothing, for what the tick would have done anyway and so is nobody's change."""
    session.flush()
    recording = _stop()
    yield
    session.flush()
    if recording:
        state_of(session).recording = recording


def finish(said: Phrase | None = None, undoes: int | None = None) -> Change | None:
    """Gives None if nothing changed. A commit calls this, if nobody has."""
    session.flush()
    recording = _stop()
    if recording is None:
        return None
    edits = recording.noted + [
        edit
        for model, rows in recording.before.items()
        for edit in edits_since(model, rows, recording.user_id)
    ]
    edits += [
        edit | {"kind": "amended"} if edit["kind"] == "changed" else edit
        for model, rows in recording.made.items()
        for edit in edits_since(model, rows, recording.user_id)
        if edit["kind"] != "erased"
    ]
    if not (edits or undoes or recording.brief or recording.change):
        return None
    shared = _in_its_change(recording, said, undoes)
    _save(recording, edits, shared)
    for model, brief in recording.brief.items():
        alike = {"user_id": recording.user_id, "table_name": model.__tablename__, "kind": "added"}
        _add_brief(model, brief, shared | alike)
    return recording.change


def _in_its_change(
    recording: _Recording, said: Phrase | None = None, undoes: int | None = None
) -> Values:
    """Saves the change. Gives the columns that all its edits share."""
    change = recording.change or Change(user_id=recording.user_id, at=recording.now)
    change.said, change.undoes, recording.change = said, undoes, change
    session.add(change)
    session.flush()
    return {"change_id": change.id, "at": recording.now, "by_name": recording.name}


def _save(recording: _Recording, edits: list[Values], shared: Values) -> None:
    edits = [edit for edit in edits if not _is_left_out(recording, edit)]
    others = {edit["user_id"] for edit in edits} - {recording.user_id}
    names = names_in(others, recording.user_id) | recording.names
    signed = [n | shared | {"by_name": names.get(n["user_id"], recording.name)} for n in edits]
    bulk.insert_new(Edit, signed, Edit.id)


def _is_left_out(recording: _Recording, edit: Values) -> bool:
    return edit["kind"] in ("moved in", "moved out") and edit["user_id"] in recording.moved_whole


def _add_brief(model: type[Base], ids: set[int], shared: Values) -> None:
    """All have the same fields, so only the ids are sent to the database."""
    id = model.__table__.c.id
    values = shared | {"fields": {"imported": [None, True]}}
    given = (sa.literal(value, Edit.__table__.c[name].type) for name, value in values.items())
    source = sa.select(id, *given).where(bulk.among(id, ids))
    session.connection().execute(sa.insert(Edit).from_select(["row_id", *values], source))


def _current() -> _Recording | None:
    return cast(_Recording | None, state_of(session).recording)


def _stop() -> _Recording | None:
    """Stops recording, and returns what had been recorded."""
    recording = _current()
    state_of(session).recording = None
    return recording


def _by_model(things: Collection[Any]) -> dict[type[Base], list[int]]:
    found = defaultdict(list)
    for thing in things:
        if thing.recorded is not None:
            found[type(thing)].append(thing.id)
    return found


@sa.event.listens_for(session, "before_flush")
def _before_flush(flushing: Session, *_: object) -> None:
    if _current():
        written = {name for each in flushing.dirty for name in sa.inspect(each).committed_state}
        for model, ids in _by_model(flushing.dirty).items():
            watch(model, ids, written)
        for model, ids in _by_model(flushing.deleted).items():
            watch(model, ids)


@sa.event.listens_for(session, "after_flush")
def _after_flush(flushing: Session, *_: object) -> None:
    if _current():
        for model, ids in _by_model(flushing.new).items():
            added(model, ids)


@sa.event.listens_for(session, "before_commit")
def _before_commit(committing: Session) -> None:
    if _current() and not committing.in_nested_transaction():
        finish()


@sa.event.listens_for(session, "after_soft_rollback")
def _after_rollback(ended: Session, _: object) -> None:
    state_of(ended).recording = None
