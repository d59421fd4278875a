"""Finds one entry, by its file name or by its UID."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, find, visible, visible_to
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.content import Content
from recurring.dav.entries import ClientData, Entry, expected_entry
from recurring.dav.queries import CLIENT_DATA
from recurring.forecast.shown import Shown, Untaken, find_by_key, find_stand_in
from recurring.occurrences.keys import parse_key
from recurring.occurrences.uids import uid_ending
from recurring.storage.db import count, session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Hidden, Resource
from recurring.todos.todo import Todo, key_of


def entry_at(collection: Collection, name: str, now: datetime) -> Entry | None:
    """Returns the entry with this file name, if the calendar holds it."""
    ending = f"{uid_ending()}.ics"
    named_by_a_client = (
        sa.select(Resource.key)
        .join(Todo)
        .where(Resource.name == name, collection.holds(Todo))
        .order_by(Todo.id)
    )
    for key in (name.removesuffix(ending), *session.scalars(named_by_a_client)):
        entry = _entry_with_key(collection.user, key, now)
        if entry and name in (entry.name, key + ending) and _is_listed(collection, entry, now):
            return entry
    return None


def entry_with_uid(collection: Collection, uid: str, now: datetime) -> Entry | None:
    """Returns the entry with this UID in any calendar of the account, even a deleted one."""
    user = collection.user
    this_list_first = sa.case((Todo.list_id == collection.list_id, 0), else_=1)
    made_by_a_client = (
        sa.select(Resource.key)
        .join(Todo)
        .where(Resource.uid == uid, visible_to(Todo, user.id))
        .order_by(Todo.not_deleted().desc(), this_list_first)
        .limit(1)
    )
    key = session.scalar(made_by_a_client) or our_key(uid)
    if key and (entry := _entry_with_key(user, key, now)):
        return entry
    return entry_with_alias(user, uid)


def entry_standing_in(user: User, uid: str, now: datetime) -> Entry | None:
    """Returns the entry that has replaced the occurrence with this UID, such as after a reschedule.

    Used when no entry has the UID any more.
    """
    key = our_key(uid)
    shown = find_stand_in(user, key, now) if key else None
    if isinstance(shown, Untaken):
        return _entry_of_occurrence(user, shown, now)
    return _entry_of_todo(user, shown) if shown else None


def alias_key(user: User, uid: str) -> str:
    """Returns the `Resource.key` of the account's alias for `uid`.

    An alias is a resource for a UID that a client sent but that we never serve. It points to the
    to-do that the client's file was saved as, so later PUTs with that UID find the same to-do.
    """
    return f"{uid} for {user.id}"


def entry_with_alias(user: User, uid: str) -> Entry | None:
    todos = visible(Todo, user, deleted_too=True).join(Resource)
    todo = session.scalar(todos.where(Resource.key == alias_key(user, uid)))
    return _entry_of_todo(user, todo) if todo else None


def our_key(uid: str) -> str | None:
    """Returns the key in a UID that this site gave out, or None for any other UID."""
    return next(iter(our_keys([uid])), None)


def our_keys(uids: Iterable[str]) -> dict[str, str]:
    """Returns those of the UIDs that this site gave out, by their keys."""
    ending = uid_ending()
    by_key = {uid.removesuffix(ending): uid for uid in uids if uid.endswith(ending)}
    return {key: uid for key, uid in by_key.items() if parse_key(key)}


def shown_by(user: User, entry: Entry) -> Shown:
    """Returns the to-do or the occurrence that an entry shows."""
    if entry.todo_id:
        return find(Todo, user, entry.todo_id, deleted_too=True)
    assert entry.task_id and entry.expected
    return Untaken(find(Task, user, entry.task_id, deleted_too=True), entry.expected)


def _entry_with_key(user: User, key: str, now: datetime) -> Entry | None:
    shown = find_by_key(user, key, now)
    if isinstance(shown, Untaken):
        return _entry_of_occurrence(user, shown, now)
    return _entry_of_todo(user, shown, key) if shown else None


def _entry_of_todo(user: User, todo: Todo, key: str | None = None) -> Entry:
    key = key or key_of(todo.id, todo.occurrence_key)
    content = Content._make(getattr(todo, name) for name in Content._fields)
    zone = calendar_of(todo).zone
    return Entry(key, uid_ending(), content, zone, _client_data(user, key), todo_id=todo.id)


def _entry_of_occurrence(user: User, untaken: Untaken, now: datetime) -> Entry:
    task, expected = untaken
    entry = expected_entry(task, calendar_of(task), expected, uid_ending(), now)
    entry.client_data = _client_data(user, entry.key)
    return entry


def _client_data(user: User, key: str) -> ClientData:
    row = session.execute(sa.select(*CLIENT_DATA).where(Resource.key == key)).first()
    return ClientData.of(row, user.id) if row else ClientData()


def _is_listed(collection: Collection, entry: Entry, now: datetime) -> bool:
    if entry.todo_id is None:
        return entry.content.list_id == collection.list_id
    if closed_at := entry.content.closed_at:
        its = (Hidden.user_id == collection.user.id, Hidden.todo_id == entry.todo_id)
        if count(Hidden, *its, Hidden.closed_at == closed_at):
            return False
    return count(Todo, Todo.id == entry.todo_id, sa.or_(*collection.listed(now))) > 0
