"""Renders a `Phrase` for the current user."""

from datetime import date

from recurring.accounts.ownership import visible
from recurring.i18n.dates import short_date
from recurring.storage.db import session
from recurring.tasks.description import describe
from recurring.tasks.task import Task
from recurring.todos.list_names import label_of
from recurring.todos.lists import TodoList
from recurring.web.templating.lookups import scope
from recurring.web.templating.wording import day_name, today
from recurring.web.visitor import me
from recurring.wording import Phrase
from recurring.wording.formats import Formats

# Shown in place of a task or list that the user can no longer see.
_GONE = "…"
# Kept short because flash messages are stored in the session cookie.
_LONGEST_SCHEDULE = 120


def for_me(text: str) -> str:
    """Renders a phrase with the user's own date format, schedule wording and list names."""
    if isinstance(text, Phrase):
        return text.in_words(_FORMATS)
    return text


def _day(day: str) -> str:
    # A phrase does not say whose day it is. While a shared list is on another date than the reader,
    # a word such as "yesterday" could be wrong for either.
    if scope().days:
        return short_date(date.fromisoformat(day), today())
    return day_name(date.fromisoformat(day))


def _schedule_of_task(id: int) -> str:
    task = session.scalar(visible(Task, me()).where(Task.id == id))
    if task is None:
        return _GONE
    return describe(task, me(), with_range=True)[:_LONGEST_SCHEDULE]


def _label_of_list(id: int) -> str:
    todo_list = session.scalar(visible(TodoList, me()).where(TodoList.id == id))
    if todo_list is None:
        return _GONE
    return label_of(me(), todo_list)


_FORMATS: Formats = {
    "day": _day,
    "schedule_of_task": _schedule_of_task,
    "label_of_list": _label_of_list,
}
