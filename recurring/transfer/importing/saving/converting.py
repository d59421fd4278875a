"""Turning a to-do into a task, or a task into a to-do, when its row gains or loses a schedule."""

from datetime import datetime
from typing import cast

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist import Given
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import TodoFields
from recurring.todos.imported import remember
from recurring.todos.todo import Todo
from recurring.transfer.items import Item
from recurring.verbs import tasks, todos
from recurring.verbs.repeating import repeat


def make_task_of(user: User, todo: Todo, item: Item, schedule: str, now: datetime) -> Task:
    """Creates and returns a task for the row, with the to-do as its first occurrence."""
    choices = TaskFields(zone=item.zone, due_within=item.due_within or None)
    task = repeat(user, todo, schedule, now, **choices)
    if item.paused:
        tasks.pause(user, task, now)
    remember(user, {item.key: task.id})
    return task


def make_todo_of(user: User, task: Task, item: Item, due: str | None, now: datetime) -> Todo:
    """Deletes the task, and returns the to-do that takes its place, with its text and tags."""
    calendar = calendar_of(task)

    def filled(text: str) -> str:
        return fill(text, calendar.local(now), calendar.formats())

    fields = TodoFields(
        title=filled(task.title),
        notes=filled(task.notes),
        checklist=[Given(text=filled(text), done=False) for text in task.checklist_texts],
        list_id=task.list_id,
        assignee_id=next(iter(task.turn_ids), None),
        due=due,
        state=item.state,
    )
    fields |= cast(TodoFields, TODO_FIELDS.as_given(task))
    tasks.delete(user, task, now)
    todo = todos.add(user, now, **fields)
    store.change(todo, {"import_key": item.keys})
    return todo
