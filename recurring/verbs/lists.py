"""What a person can do to a list."""

from datetime import datetime

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import clean_choice
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.lists import COLOURS, TodoList, clean_list_name
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing


def add(user: User, name: str, now: datetime) -> TodoList:
    begin(user, now)
    session.add(made := TodoList(user_id=user.id, name=clean_list_name(user, name)))
    session.flush()
    return made


def rename(user: User, todo_list: TodoList, name: str, now: datetime) -> None:
    begin(user, now)
    hold(todo_list)
    todo_list.name = clean_list_name(user, name, renaming=todo_list)


def recolour(user: User, todo_list: TodoList, colour: str, now: datetime) -> None:
    begin(user, now)
    hold(todo_list)
    todo_list.colour = clean_choice("colour", colour, COLOURS)


def delete(user: User, todo_list: TodoList, now: datetime) -> None:
    """What was in it is kept, in no list."""
    begin(user, now)
    hold(todo_list)
    with changing(now, Task.list_id == todo_list.id, settled=False) as tasks:
        for task in tasks:
            task.list_id = None
        store.change_all({"list_id": None}, Todo.list_id == todo_list.id)
    session.delete(todo_list)
