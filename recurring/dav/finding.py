"""Finding one entry, by its file name or by its UID."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible, visible_to
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.content import Content
from recurring.dav.entries import LEFT, Entry, Left, expected_entry
from recurring.forecast.forecast import Expected, Forecast
from recurring.occurrences.keys import ids_in
from recurring.occurrences.uids import uid_ending
from recurring.schedule import ScheduleError, resolve, stored
from recurring.storage.db import count, session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Hidden, Resource
from recurring.todos.todo import Todo, key_of


def entry_at(collection: Collection, name: str, now: datetime) -> Entry | None:
    """The entry with this file name, if the calendar holds it."""
    user, ending = collection.user, uid_ending()
    named = sa.select(Resource.key).join(Todo).where(Resource.name == name, collection.holds(Todo))
    for key in (name.removesuffix(f"{ending}.ics"), *session.scalars(named.order_by(Todo.id))):
        entry = _with_key(user, key, ending, now)
        if (
            entry
            and name in (entry.name, f"{key}{ending}.ics")
            and _is_shown(collection, entry, now)
        ):
            return entry
    return None


def entry_with_uid(collection: Collection, uid: str, now: datetime) -> Entry | None:
    """The entry in any calendar of the account, even if its to-do has been deleted."""
    user, ending = collection.user, uid_ending()
    theirs = (
        sa.select(Resource.key).join(Todo).where(Resource.uid == uid, visible_to(Todo, user.id))
    )
    likeliest = (
        Todo.not_deleted().desc(),
        sa.case((Todo.list_id == collection.list_id, 0), else_=1),
    )
    key = session.scalar(theirs.order_by(*likeliest).limit(1)) or our_key(uid)
    return (_with_key(user, key, ending, now) if key else None) or copy_of(user, uid)


def key_of_copy(user: User, uid: str) -> str:
    """It names no entry. Its resource leads to the to-do that the account made of a lost one."""
    return f"{uid} for {user.id}"


def copy_of(user: User, uid: str) -> Entry | None:
    copies = visible(Todo, user, deleted_too=True).join(Resource)
    todo = session.scalar(copies.where(Resource.key == key_of_copy(user, uid)))
    return entry_of(user, todo) if todo else None


def our_key(uid: str) -> str | None:
    key = uid.removesuffix(uid_ending())
    return key if key != uid and ids_in(key) else None


def entry_of(user: User, todo: Todo, key: str | None = None) -> Entry:
    content = Content._make(getattr(todo, name) for name in Content._fields)
    key, zone = key or key_of(todo.id, todo.occurrence_key), calendar_of(todo).zone
    return _with_what_is_left(user, Entry(key, uid_ending(), content, zone, Left(), todo.id))


def entry_to_come(user: User, forecast: Forecast, each: Expected, now: datetime) -> Entry:
    return _with_what_is_left(user, expected_entry(forecast, each, uid_ending(), now))


def task_with(user: User, id: int | None, deleted_too: bool = False) -> Task | None:
    tasks = visible(Task, user, deleted_too=deleted_too)
    return session.scalar(tasks.where(Task.id == id, Task.automation.is_(False)))


def _with_key(user: User, key: str, ending: str, now: datetime) -> Entry | None:
    if (ids := ids_in(key)) is None:
        return None
    todo_id, task_id, named = ids
    todos = visible(Todo, user, deleted_too=True).order_by(Todo.id).limit(1)
    todos = todos.where(Todo.id == todo_id if todo_id else Todo.occurrence_key == key)
    todo = session.scalar(todos if todo_id else todos.where(Todo.task_id == task_id))
    if todo is None and named and (task := task_with(user, task_id)):
        forecast = Forecast.if_kept_up(task, now)
        entries = (expected_entry(forecast, each, ending, now) for each in _near(forecast, named))
        if entry := next((each for each in entries if each.key == key), None):
            return _with_what_is_left(user, entry)
    # A to-do keeps its key after it has been parted from its task.
    todo = todo or (session.scalar(todos) if task_id else None)
    return entry_of(user, todo, key) if todo else None


def _near(forecast: Forecast, named: datetime) -> list[Expected]:
    try:
        place = stored(forecast.task.schedule).where(forecast.calendar.place(forecast.task.zone))
    except ScheduleError:
        return []
    exact = forecast.find(named if named.tzinfo else resolve(named, place.zone))
    return [exact] if exact else forecast.first(1)


def _with_what_is_left(user: User, entry: Entry) -> Entry:
    if row := session.execute(sa.select(*LEFT).where(Resource.key == entry.key)).first():
        entry.left = Left.of(row, user.id)
    return entry


def _is_shown(collection: Collection, entry: Entry, now: datetime) -> bool:
    if entry.todo_id is None:
        return entry.content.list_id == collection.list_id
    its = (Hidden.user_id == collection.user.id, Hidden.todo_id == entry.todo_id)
    if entry.content.closed_at and count(Hidden, *its, Hidden.closed_at == entry.content.closed_at):
        return False
    return count(Todo, Todo.id == entry.todo_id, sa.or_(*collection.shown(now))) > 0
