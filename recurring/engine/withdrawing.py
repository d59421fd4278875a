"""Takes back a to-do that a task has made, as if its occurrence had not come."""

from datetime import datetime, time

from recurring.changes import recording
from recurring.schedule.days import monday_of
from recurring.storage.db import count, session
from recurring.tasks.fields import set_turns
from recurring.tasks.run import run_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo


def withdraw(task: Task, todo: Todo) -> None:
    """Erases a task's latest to-do with its record, and gives back the turn that it used."""
    # Undo makes an erased to-do again, which then needs this turn, so it must stay given back.
    with recording.suspended():
        give_turn_back(task, todo)
    erase_with_its_run(todo)


def give_turn_back(task: Task, todo: Todo) -> None:
    """Gives back the turn that a task's latest to-do used. Call it before erasing that to-do."""
    if task.turns and todo.filled_for:
        monday = datetime.combine(monday_of(todo.filled_for.date()), time())
        is_alone_in_week = count(Todo, Todo.task_id == task.id, Todo.filled_for >= monday) == 1
        set_turns(task, task.its_turns.given_back(todo.assignee_id, is_alone_in_week))


def erase_with_its_run(todo: Todo) -> None:
    """Erases a to-do and the record of its occurrence, so that the occurrence can arrive again."""
    run = run_of(todo)
    if run:
        session.delete(run)
    store.erase([todo.id])
