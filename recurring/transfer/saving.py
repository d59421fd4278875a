"""What both kinds of import share when they write."""

from collections.abc import Sequence

from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import Invalid, clean_line
from recurring.todos import store
from recurring.todos.lists import LIST_LIMIT, NAME_LIMIT, TodoList, lists_of
from recurring.todos.todo import Todo
from recurring.transfer.report import Report, TodoLine

_AT_ONCE = 2000


class NamedLists:
    """Finds a list by its name, or makes it."""

    def __init__(self, user: User, report: Report) -> None:
        self._user, self._report = user, report
        self._ids = {each.name.casefold(): each.id for each in lists_of(user)}

    def id_of(self, name: str, colour: str | None = None) -> int | None:
        if not name.strip():
            return None
        name = clean_line("list", name.strip()[:NAME_LIMIT], name="A list’s name")
        if name.casefold() not in self._ids:
            if len(self._ids) >= LIST_LIMIT:
                raise Invalid("list", f"An account can have {LIST_LIMIT} lists at most.")
            session.add(made := TodoList(user_id=self._user.id, name=name, colour=colour))
            session.flush()
            self._ids[name.casefold()] = made.id
            self._report.lists += 1
        return self._ids[name.casefold()]


def save_todos(todos: Sequence[Todo], report: Report) -> list[int]:
    """Inserts to-dos that are in no session, and gives their ids in the same order."""
    ids: list[int] = []
    for start in range(0, len(todos), _AT_ONCE):
        rows = [store.values_of(todo) for todo in todos[start : start + _AT_ONCE]]
        ids += sorted(id for (id,) in store.add_new(rows))
    if len(ids) < len(todos):
        raise Invalid("file", "The file has two to-dos for one occurrence of a task.")
    for todo in todos:
        report.note_todo(TodoLine(todo.title, todo.state, todo.due))
    return ids
