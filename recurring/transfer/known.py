"""What an account has already, so that the same content again adds nothing."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import owned_by, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.tasks.task import Task
from recurring.todos.imported import imported_by
from recurring.todos.lists import NAME_LIMIT, lists_of
from recurring.todos.todo import Todo


class LeftBehind(NamedTuple):
    """An open to-do whose task was deleted."""

    id: int
    scheduled_for: datetime | None
    due_date: date | None
    due_time: time | None


class Known:
    """Only what is still here counts, so a deleted item can be imported again."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.keys: dict[str, int | None] = {}
        """With the id of the task that it became, if it is one."""
        self._lists = {each.id: each.name for each in lists_of(user)}
        self._live = defaultdict[tuple[str, str], list[str]](list)
        self._deleted: dict[str, int] = {}
        self._left = _left_behind(user)
        theirs = (visible_to(Task, user.id), Task.kept())
        found = sa.select(Task.id, Task.title, Task.list_id, Task.state).where(*theirs)
        tasks = {row.id: row for row in session.execute(found)}
        for key, task_id in imported_by(user).items():
            if task_id is None:
                self.keys[key] = None
            elif task := tasks.get(task_id):
                self._note([key], task_id, task.title, task.list_id, task.state != "finished")
            else:
                self._deleted[key] = task_id
        todos = sa.select(
            Todo.import_key, Todo.title, Todo.list_id, Todo.is_open() & Todo.task_id.is_(None)
        ).where(visible_to(Todo, user.id), Todo.kept(), Todo.import_key.is_not(None))
        for keys, title, list_id, is_live in session.execute(todos):
            self._note((keys or "").split(), None, title, list_id, is_live)

    def add_own(self, key_of: Callable[[str, int, datetime], str]) -> None:
        """The account that made an export has all of it already."""
        for table, id, created_at in self._own():
            self.keys[key_of(table, id, created_at)] = id if table == Task.__tablename__ else None
        deleted = sa.select(Task.id, Task.created_at).where(
            owned_by(Task, self._user), ~Task.kept()
        )
        for id, created_at in session.execute(deleted):
            self._deleted.setdefault(key_of(Task.__tablename__, id, created_at), id)

    def take_left_by(self, keys: list[str]) -> list[LeftBehind]:
        """What is still open from the deleted task that had any of these keys."""
        ids = (self._deleted[key] for key in keys if key in self._deleted)
        return [todo for id in ids for todo in self._left.pop(id, ())]

    def has_one_like(self, title: str, list_name: str, besides: Collection[str] = ()) -> bool:
        """One that the file itself also holds, under a key in `besides`, is evidently another."""
        return any(key not in besides for key in self._live.get(_likeness(title, list_name), ()))

    def _note(
        self, keys: list[str], task_id: int | None, title: str, list_id: int | None, is_live: bool
    ) -> None:
        self.keys |= dict.fromkeys(keys, task_id)
        if is_live:
            alike = _likeness(title, self._lists.get(list_id or 0, ""))
            self._live[alike] += [key for key in keys if not key.startswith(IN_FILE)]

    def _own(self) -> Iterator[tuple[str, int, datetime]]:
        for model in (Task, Todo):
            own = sa.select(model.id, model.created_at).where(
                owned_by(model, self._user), model.kept()
            )
            for id, created_at in session.execute(own):
                yield model.__tablename__, id, created_at


def _left_behind(user: User) -> dict[int, list[LeftBehind]]:
    columns = (Todo.__table__.c[name] for name in LeftBehind._fields)
    found = sa.select(Todo.task_id, *columns).join(Task, Task.id == Todo.task_id)
    left = defaultdict(list)
    for task_id, *values in session.execute(
        found.where(owned_by(Task, user), ~Task.kept(), Todo.is_open(), Todo.kept())
    ):
        left[task_id].append(LeftBehind(*values))
    return left


# Begins the second key of an item whose list is named after its file.
IN_FILE = "@"


def _likeness(title: str, list_name: str) -> tuple[str, str]:
    return as_it_reads(title), as_it_reads(list_name.strip()[:NAME_LIMIT])


def as_it_reads(name: str) -> str:
    """Alike for names that differ only in case, in spaces, or in how an accent is encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
