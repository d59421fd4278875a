"""Finding one entry, by its file name or by its UID."""

from datetime import datetime, time

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible, visible_to
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.entries import LEFT, Entry, Left, expected_entry
from recurring.dav.vtodo import Content
from recurring.db import count, session
from recurring.engine.catch_up import settle
from recurring.engine.forecast import Expected, Forecast
from recurring.schedule import ScheduleError, resolve, stored
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.synced import Hidden, Resource
from recurring.todos.todo import Todo
from recurring.todos.uids import ids_in, uid_ending


def entry_at(collection: Collection, name: str, now: datetime) -> Entry | None:
    """Only if the calendar holds it."""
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
    """Wherever the account can see it, even if it is deleted."""
    user, ending = collection.user, uid_ending()
    theirs = (
        sa.select(Resource.key).join(Todo).where(Resource.uid == uid, visible_to(Todo, user.id))
    )
    likeliest = (Todo.kept().desc(), sa.case((Todo.list_id == collection.list_id, 0), else_=1))
    key = session.scalar(theirs.order_by(*likeliest).limit(1)) or our_key(uid)
    return _with_key(user, key, ending, now) if key else None


def our_key(uid: str) -> str | None:
    key = uid.removesuffix(uid_ending())
    return key if key != uid and ids_in(key) else None


def counterpart(user: User, key: str, now: datetime) -> Entry | None:
    """Of an occurrence whose task has had a new time of day since: that day's only one."""
    _, task_id, named = ids_in(key) or (None, None, None)
    if not (named and (task := _task(user, task_id))):
        return None
    day = calendar_of(task).local(named).date() if named.tzinfo else named.date()
    hours = datetime.combine(day, time.min), datetime.combine(day, time.max)
    made = visible(Todo, user, deleted_too=True).where(Todo.task_id == task.id)
    todos = session.scalars(made.where(Todo.filled_for.between(*hours)).limit(2)).all()
    forecast, ending = Forecast.if_kept_up(task, now), uid_ending()
    ahead = (each for each in forecast.from_day(day) if each.seen.date() >= day)
    coming = [each for each, _ in zip(ahead, range(2), strict=False) if each.seen.date() == day]
    if len(todos) + len(coming) != 1:
        return None
    if todos:
        return _with_key(user, todos[0].occurrence_key or f"todo-{todos[0].id}", ending, now)
    return _with_what_is_left(expected_entry(forecast, coming[0], ending, now))


def was_passed_over(user: User, key: str, now: datetime) -> bool:
    """Its task's log has it, or a stretch with it, as skipped, and nobody has a to-do for it."""
    _, task_id, named = ids_in(key) or (None, None, None)
    if not (named and (task := _task(user, task_id))):
        return False
    # What a vacation has dropped is otherwise logged only when it ends.
    settle([task.id], now)
    first, last = (
        (Run.due_at, Run.through)
        if named.tzinfo
        else (sa.func.coalesce(Run.wall, Run.seen), Run.seen_through)
    )
    covers = (first <= named, sa.func.coalesce(last, first) >= named)
    is_skipped = count(Run, Run.task_id == task_id, Run.status == "skipped", *covers) > 0
    return is_skipped and not count(Todo, Todo.task_id == task_id, Todo.occurrence_key == key)


def _with_key(user: User, key: str, ending: str, now: datetime) -> Entry | None:
    if (ids := ids_in(key)) is None:
        return None
    todo_id, task_id, named = ids
    todos = visible(Todo, user, deleted_too=True).order_by(Todo.id).limit(1)
    todos = todos.where(Todo.id == todo_id if todo_id else Todo.occurrence_key == key)
    todo = session.scalar(todos if todo_id else todos.where(Todo.task_id == task_id))
    if todo is None and named and (task := _task(user, task_id)):
        forecast = Forecast.if_kept_up(task, now)
        entries = (expected_entry(forecast, each, ending, now) for each in _near(forecast, named))
        if entry := next((each for each in entries if each.key == key), None):
            return _with_what_is_left(entry)
    # It outlasts its task.
    if (todo := todo or (session.scalar(todos) if task_id else None)) is None:
        return None
    content = Content._make(getattr(todo, name) for name in Content._fields)
    return _with_what_is_left(Entry(key, ending, content, calendar_of(todo).zone, Left(), todo.id))


def _near(forecast: Forecast, named: datetime) -> list[Expected]:
    try:
        place = stored(forecast.task.schedule).where(forecast.calendar.place(forecast.task.zone))
    except ScheduleError:
        return []
    exact = forecast.find(named if named.tzinfo else resolve(named, place.zone))
    return [exact] if exact else forecast.first(1)


def _task(user: User, id: int | None) -> Task | None:
    return session.scalar(visible(Task, user).where(Task.id == id, Task.automation.is_(False)))


def _with_what_is_left(entry: Entry) -> Entry:
    if row := session.execute(sa.select(*LEFT).where(Resource.key == entry.key)).first():
        entry.left = Left._make(row)
    return entry


def _is_shown(collection: Collection, entry: Entry, now: datetime) -> bool:
    if entry.todo_id is None:
        return entry.content.list_id == collection.list_id
    its = (Hidden.user_id == collection.user.id, Hidden.todo_id == entry.todo_id)
    if entry.content.closed_at and count(Hidden, *its, Hidden.closed_at == entry.content.closed_at):
        return False
    return count(Todo, Todo.id == entry.todo_id, sa.or_(*collection.shown(now))) > 0
