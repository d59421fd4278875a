"""What an account has already, so that the same content again adds nothing."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import owned_by, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.tasks.task import Task
from recurring.todos.imported import imported_by
from recurring.todos.lists import NAME_LIMIT, lists_of
from recurring.todos.todo import Todo


class Known:
    """Only what is still here counts, so a deleted item can be imported again."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.keys: dict[str, int | None] = {}
        """With the id of the task that it became, if it is one."""
        self._lists = {each.id: each.name for each in lists_of(user)}
        self._live = defaultdict[tuple[str, str], list[str]](list)
        theirs = (visible_to(Task, user.id), Task.kept())
        found = sa.select(Task.id, Task.title, Task.list_id, Task.state).where(*theirs)
        tasks = {row.id: row for row in session.execute(found)}
        for key, task_id in imported_by(user).items():
            if task_id is None:
                self.keys[key] = None
            elif task := tasks.get(task_id):
                self._note([key], task_id, task.title, task.list_id, task.state != "finished")
        todos = sa.select(Todo.import_key, Todo.title, Todo.list_id, Todo.state).where(
            visible_to(Todo, user.id), Todo.kept(), Todo.import_key.is_not(None)
        )
        for keys, title, list_id, state in session.execute(todos):
            self._note((keys or "").split(), None, title, list_id, state == "open")

    def add_own(self, key_of: Callable[[str, int, datetime], str]) -> None:
        """The account that made an export has all of it already."""
        for table, id, created_at in self._own():
            self.keys[key_of(table, id, created_at)] = id if table == Task.__tablename__ else None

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


# Begins the second key of an item whose list is named after its file.
IN_FILE = "@"


def _likeness(title: str, list_name: str) -> tuple[str, str]:
    return " ".join(title.split()).casefold(), list_name.strip()[:NAME_LIMIT].casefold()
