"""Deleting a list. What was in it is kept, in no list."""

from collections.abc import Sequence

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import session
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, add_list
from recurring.todos.todo import Todo


def delete_list(user: User, todo_list: TodoList) -> tuple[list[int], list[int]]:
    """Gives the ids of its tasks and of its to-dos."""
    hold(user)

    def empty(model: type[Task] | type[Todo]) -> list[int]:
        theirs = sa.update(model).where(model.user_id == user.id, model.list_id == todo_list.id)
        return list(session.scalars(theirs.values(list_id=None).returning(model.id)))

    # Tasks first, which waits for any tick that is adding to the list.
    emptied = empty(Task), empty(Todo)
    session.delete(todo_list)
    return emptied


def restore_list(user: User, name: str, tasks: Sequence[int], todos: Sequence[int]) -> None:
    list_id = add_list(user, name).id
    for model, ids in ((Task, tasks), (Todo, todos)):
        bulk.update(model, [{"id": id, "list_id": list_id} for id in ids])
