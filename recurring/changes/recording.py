"""Records a change while a verb runs, for Undo and the activity pages.

Each row is read before its first write and again at the commit, and the difference is saved as an
`Edit`. ORM objects are tracked automatically when they are flushed. Code that writes in bulk must
call `watch` before updating or deleting, and `added` after inserting. Only the columns in a model's
`recorded` attribute are tracked.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from recurring.accounts.access import Grant, grant_of
from recurring.accounts.judging import note_actor
from recurring.accounts.members import names_in
from recurring.accounts.user import User
from recurring.changes.differences import Values, columns_for, edits_since, read_rows
from recurring.changes.record import Change, Edit
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.model import Base
from recurring.storage.session_state import state_of
from recurring.wording import Phrase


@dataclass
class _Recording:
    """What is known so far of the change that is being made."""

    user_id: int
    name: str
    now: datetime
    grant: Grant
    before: dict[type[Base], dict[int, Values | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By model and id, the earlier values of each row's written columns, or None for a new row."""
    imported: dict[type[Base], set[int]] = field(default_factory=lambda: defaultdict(set))
    """Imported rows, which are recorded without their values."""
    made: dict[type[Base], dict[int, Values | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """Rows passed to `made`, with the values that they were created with."""
    noted: list[Values] = field(default_factory=list)
    """Edits passed to `note`."""
    names: dict[int, str] = field(default_factory=dict)
    """The actor's name in each household that they will have left by the commit."""
    moved_whole: set[int] = field(default_factory=set)
    """Owners passed to `leave_out_moves`, who get no "moved in" or "moved out" edits."""
    change: Change | None = None
    """The `Change` row, or None until the first edits are saved."""


def begin(user: User, now: datetime) -> None:
    """Starts recording. All that happens until the commit is one change, whatever verbs run."""
    note_actor(user.id)
    if _current() is None:
        state_of(session).recording = _Recording(user.id, user.name, now, grant_of(user))


def watch(model: type[Base], ids: Collection[int], written: Collection[str] | None = None) -> None:
    """Reads the rows' current values. Call it before they are deleted or updated in bulk.

    `written` names the columns that will be written. None means any of them.
    """
    recording = _current()
    if recording is None:
        return
    known = recording.before[model]
    imported_ids = recording.imported.get(model, ())
    wanted = columns_for(model, written)
    unread = []
    for id in ids:
        row = known.get(id, {})
        if row is None or id in imported_ids:
            # The row is new in this change, and so has no earlier values.
            continue
        if wanted - row.keys():
            unread.append(id)
    for id, values in read_rows(model, unread, wanted).items():
        # A column that was read earlier keeps that first value.
        known[id] = values | (known.get(id) or {})


def write_out(model: type[Base]) -> None:
    """Saves the edits so far to a model's existing rows, to free memory during a large change.

    A row that is written again afterwards has two edits in the change.
    """
    recording = _current()
    if recording is None:
        return
    known = recording.before[model]
    # New rows stay, to be recorded once at the end.
    recording.before[model] = {id: None for id, row in known.items() if row is None}
    changed = {id: row for id, row in known.items() if row}
    edits = list(edits_since(model, changed, recording.user_id))
    if edits:
        _save_edits(recording, edits, _save_change(recording))


def added(model: type[Base], ids: Collection[int]) -> None:
    """Notes rows that have just been inserted in bulk."""
    if recording := _current():
        recording.before[model] |= dict.fromkeys(ids)


def made(model: type[Base], ids: Collection[int]) -> None:
    """Notes new rows that were generated, such as the to-dos of taken occurrences.

    Anything else that this change does to one is also recorded as an "amended" edit. That
    separates the person's own edits from the generated values.
    """
    if recording := _current():
        recording.made[model] |= read_rows(model, ids, columns_for(model))


def sign(household_id: int, name: str) -> None:
    """Sets the name to show on the actor's edits in a household that they are about to leave."""
    if recording := _current():
        recording.names[household_id] = name


def leave_out_moves(owner_id: int) -> None:
    """Omits this owner's "moved in" and "moved out" edits from the change.

    Deleting or restoring a list is then one line in its activity, rather than one for each item.
    """
    if recording := _current():
        recording.moved_whole.add(owner_id)


def imported(model: type[Base], ids: Collection[int]) -> None:
    """Notes rows that an import added for the actor, to be recorded without their values.

    An import adds too many rows to read them back while it holds its lock.
    """
    recording = _current()
    if recording and ids:
        recording.imported[model].update(ids)


def note(thing: Any, title: str, fields: dict[str, list[Any]]) -> None:
    """Records an edit of a shared `thing` for values stored elsewhere, such as a list's zone."""
    recording = _current()
    if recording and fields:
        row = {"row_id": thing.id, "table_name": thing.__tablename__, "user_id": thing.user_id}
        recording.noted.append(row | {"kind": "changed", "title": title, "fields": fields})


@contextmanager
def suspended() -> Iterator[None]:
    """Turns recording off inside the block.

    Use it for writes that Undo should not reverse, such as those the tick would have made anyway.
    """
    session.flush()
    recording = _stop()
    yield
    session.flush()
    if recording:
        state_of(session).recording = recording


def finish(said: Phrase | None = None, undoes: int | None = None) -> Change | None:
    """Saves the change and its edits, and returns the change. Returns None if nothing changed.

    `said` is the message shown with the Undo button. For an Undo, `undoes` is the id of the change
    that it reversed. Committing calls this automatically if recording is still on.
    """
    session.flush()
    recording = _stop()
    if recording is None:
        return None
    edits = _edits_of(recording)
    if not (edits or undoes or recording.imported or recording.change):
        return None
    shared = _save_change(recording, said, undoes)
    _save_edits(recording, edits, shared)
    for model, ids in recording.imported.items():
        alike = {"user_id": recording.user_id, "table_name": model.__tablename__, "kind": "added"}
        _save_imported(model, ids, shared | alike)
    return recording.change


def _edits_of(recording: _Recording) -> list[Values]:
    """Returns the edits that have yet to be saved, apart from those of imported rows."""
    edits = list(recording.noted)
    for model, rows in recording.before.items():
        edits.extend(edits_since(model, rows, recording.user_id))
    for model, rows in recording.made.items():
        for edit in edits_since(model, rows, recording.user_id):
            if edit["kind"] == "changed":
                edits.append(edit | {"kind": "amended"})
            elif edit["kind"] != "erased":
                edits.append(edit)
    return edits


def _save_change(
    recording: _Recording, said: Phrase | None = None, undoes: int | None = None
) -> Values:
    """Saves the change, and returns the columns that all its edits share."""
    if recording.change is None:
        presser = recording.grant.presser
        recording.change = Change(user_id=recording.user_id, at=recording.now, presser=presser)
    change = recording.change
    change.said = said
    change.undoes = undoes
    session.add(change)
    session.flush()
    return {"change_id": change.id, "at": recording.now, "by_name": recording.name}


def _save_edits(recording: _Recording, edits: list[Values], shared: Values) -> None:
    """Inserts the edits. Those that belong to a household use the actor's member name there."""
    edits = [edit for edit in edits if not _is_left_out(recording, edit)]
    households = {edit["user_id"] for edit in edits} - {recording.user_id}
    names = names_in(households, recording.user_id) | recording.names
    rows = []
    for edit in edits:
        by_name = recording.grant.name or names.get(edit["user_id"], recording.name)
        rows.append(edit | shared | {"by_name": by_name})
    bulk.insert_new(Edit, rows, Edit.id)


def _is_left_out(recording: _Recording, edit: Values) -> bool:
    return edit["kind"] in ("moved in", "moved out") and edit["user_id"] in recording.moved_whole


def _save_imported(model: type[Base], ids: set[int], shared: Values) -> None:
    """Inserts an edit for each imported row. The edits differ only in id, so only ids are sent."""
    id = model.__table__.c.id
    values = shared | {"fields": {"imported": [None, True]}}
    given = (sa.literal(value, Edit.__table__.c[name].type) for name, value in values.items())
    source = sa.select(id, *given).where(among(id, ids))
    session.connection().execute(sa.insert(Edit).from_select(["row_id", *values], source))


def _current() -> _Recording | None:
    return cast(_Recording | None, state_of(session).recording)


def _stop() -> _Recording | None:
    """Stops recording, and returns what had been recorded."""
    recording = _current()
    state_of(session).recording = None
    return recording


def _by_model(things: Collection[Any]) -> dict[type[Base], list[int]]:
    """Returns the objects' ids by model, leaving out models that are not recorded."""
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
