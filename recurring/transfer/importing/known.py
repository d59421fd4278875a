"""Looking up what an account already has, so that importing the same content adds nothing."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.imported import imported_by
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo
from recurring.transfer.importing.new_lists import as_in_its_file
from recurring.transfer.items import as_it_reads

# The prefix of the secondary key given to an item whose list is named after its file.
IN_FILE = "@"
# The prefix of the secondary key given to a calendar's event.
EVENT = "#"


class LeftBehind(NamedTuple):
    """An open to-do whose task was deleted."""

    id: int
    scheduled_for: datetime | None
    due_date: date | None
    due_time: time | None


class Known:
    """The keys and titles of previously imported items, not counting deleted ones."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.keys: dict[str, int | None] = {}
        """Maps each key to its task's id, or to None for a to-do or a task shared with others."""
        self._lists = {each.id: each.name for each in lists_of(user)}
        self._live = defaultdict[tuple[str, str], list[str]](list)
        self._deleted: dict[str, int] = {}
        self._alone = owners_alone(user)
        self._left = _left_behind(self._alone)
        theirs = (visible_to(Task, user.id), Task.not_deleted())
        found = sa.select(Task.id, Task.user_id, Task.title, Task.list_id, Task.state)
        tasks = {row.id: row for row in session.execute(found.where(*theirs))}
        for key, task_id in imported_by(user).items():
            if task_id is None:
                self.keys[key] = None
            elif task := tasks.get(task_id):
                own_id = task_id if task.user_id in self._alone else None
                self._note([key], own_id, task.title, task.list_id, task.state != "finished")
            else:
                self._deleted[key] = task_id
        todos = sa.select(
            Todo.import_key, Todo.title, Todo.list_id, Todo.is_open() & Todo.task_id.is_(None)
        ).where(visible_to(Todo, user.id), Todo.not_deleted(), Todo.import_key.is_not(None))
        for keys, title, list_id, is_live in session.execute(todos):
            self._note((keys or "").split(), None, title, list_id, is_live)

    def add_own(self, key_of: Callable[[str, int, datetime], str]) -> None:
        """Adds the export keys of the account's tasks and to-dos.

        This makes importing the account's own export add nothing. `key_of` takes a table name, an
        id and a creation time.
        """
        for model in (Task, Todo):
            seen = sa.select(model.id, model.user_id, model.created_at).where(
                visible_to(model, self._user.id), model.not_deleted()
            )
            for id, owner_id, created_at in session.execute(seen):
                is_own_task = model is Task and owner_id in self._alone
                self.keys[key_of(model.__tablename__, id, created_at)] = id if is_own_task else None
        deleted = sa.select(Task.id, Task.created_at).where(
            Task.user_id.in_(self._alone), ~Task.not_deleted()
        )
        for id, created_at in session.execute(deleted):
            self._deleted.setdefault(key_of(Task.__tablename__, id, created_at), id)

    def take_left_by(self, keys: list[str]) -> list[LeftBehind]:
        """Removes and returns the open to-dos of the deleted task that had any of these keys."""
        ids = (self._deleted[key] for key in keys if key in self._deleted)
        return [todo for id in ids for todo in self._left.pop(id, ())]

    def has_one_like(self, title: str, list_name: str, besides: Collection[str] = ()) -> bool:
        """Returns whether an open to-do or unfinished task was imported with this title and list.

        Items with a key in `besides` are ignored, because they match other rows of the file.
        """
        return any(key not in besides for key in self._live.get(_likeness(title, list_name), ()))

    def _note(
        self, keys: list[str], task_id: int | None, title: str, list_id: int | None, is_live: bool
    ) -> None:
        self.keys |= dict.fromkeys(keys, task_id)
        if is_live:
            alike = _likeness(title, self._lists.get(list_id or 0, ""))
            self._live[alike] += [key for key in keys if not key.startswith((IN_FILE, EVENT))]


def owners_alone(user: User) -> set[int]:
    """Returns the account's id, and the ids of its households that have no other account.

    An import may attach to-dos only to these owners' tasks, so that it never changes other
    accounts' data.
    """
    theirs = sa.select(Member.household_id).where(Member.user_id == user.id)
    alone = (
        sa.select(Member.household_id)
        .where(Member.household_id.in_(theirs))
        .group_by(Member.household_id)
        .having(sa.func.count(Member.user_id) == 1)
    )
    return {user.id, *filter(None, session.scalars(alone))}


def _left_behind(owner_ids: set[int]) -> dict[int, list[LeftBehind]]:
    """Returns the open to-dos of these owners' deleted tasks, by task id."""
    columns = (Todo.__table__.c[name] for name in LeftBehind._fields)
    found = sa.select(Todo.task_id, *columns).join(Task, Task.id == Todo.task_id)
    found = found.where(Task.user_id.in_(owner_ids), Todo.user_id.in_(owner_ids))
    found = found.where(~Task.not_deleted(), Todo.is_open(), Todo.not_deleted())
    left = defaultdict(list)
    for task_id, *values in session.execute(found):
        left[task_id].append(LeftBehind(*values))
    return left


def _likeness(title: str, list_name: str) -> tuple[str, str]:
    return as_it_reads(title), as_it_reads(as_in_its_file(list_name))
