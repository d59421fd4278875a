"""Tells a person what a change did, on the pages and through an assistant alike."""

from collections.abc import Callable, Sequence
from functools import partial

import sqlalchemy as sa

from recurring.accounts.ownership import is_shared, visible
from recurring.accounts.user import User
from recurring.invalid import Missing
from recurring.storage.db import session
from recurring.tasks.description import describe
from recurring.tasks.task import Task
from recurring.todos.closed import doer_of
from recurring.todos.list_names import label_of
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo
from recurring.wording import Phrase

# Shown in place of a task or list that the user can no longer see.
_GONE = "…"
# Kept short because flash messages are stored in the session cookie.
_LONGEST_SCHEDULE = 120


def in_words_for(user: User, said: Phrase, day_in_words: Callable[[str], str]) -> str:
    """Renders a phrase with the user's own schedule wording and list names."""
    formats: dict[str, Callable[..., str]] = {
        "day": day_in_words,
        "schedule_of_task": partial(_schedule_of_task, user),
        "label_of_list": partial(_label_of_list, user),
    }
    return said.in_words(formats)


def _schedule_of_task(user: User, id: int) -> str:
    task = session.scalar(visible(Task, user).where(Task.id == id))
    if task is None:
        return _GONE
    return describe(task, user, with_range=True)[:_LONGEST_SCHEDULE]


def _label_of_list(user: User, id: int) -> str:
    todo_list = session.scalar(visible(TodoList, user).where(TodoList.id == id))
    if todo_list is None:
        return _GONE
    return label_of(user, todo_list)


def acted(action: Phrase, what: Phrase, unticked: int) -> Phrase:
    """Says what was done to some to-dos, and how many items those that are now done had left."""
    if unticked:
        return Phrase("change.acted_unticked", action=action, what=what, count=unticked)
    return Phrase("change.acted", action=action, what=what)


def named(found: Sequence[int], ids: Sequence[int]) -> Phrase:
    """Describes the affected to-dos: by title if they are one row, or else by count.

    `found` has all the affected ids, including folded repeats. `ids` has those of the picked rows.
    """
    if not found:
        raise Missing
    picked = set(ids)
    heads = [each for each in found if each in picked]
    if len(heads) != 1:
        return Phrase("what.todos", count=len(found))
    title = session.scalars(sa.select(Todo.title).where(Todo.id == heads[0])).one()
    if len(found) > 1:
        return Phrase("what.title_and_older", title=title, count=len(found) - 1)
    return Phrase("what.title", title=title)


def already_closed(todo: Todo) -> Phrase:
    state = Phrase(f"state.{todo.state}")
    if is_shared(todo) and todo.closed_by:
        name = doer_of(todo)
        return Phrase("change.already_closed_by", title=todo.title, state=state, name=name)
    return Phrase("change.already_closed", title=todo.title, state=state)
