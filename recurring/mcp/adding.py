"""The tools that read lines of text as quick add does: `preview` and `add`."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.members import names_of
from recurring.accounts.ownership import visible
from recurring.api.blueprint import caller
from recurring.api.quick_add import line_as_json, typed_in
from recurring.i18n import _
from recurring.mcp.finding import list_id_of
from recurring.mcp.protocol import Json
from recurring.mcp.results import Refused, finished
from recurring.mcp.rows import View, brief, filled, when
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task, many_tasks
from recurring.todos.todo import Todo
from recurring.verbs.quick_add.confirming import confirmation
from recurring.verbs.quick_add.entries import (
    Entry,
    NotAdded,
    Typed,
    preview_of,
    quick_add,
    read_entries,
)

_TIMES_SHOWN = 3
_MOST_QUESTIONS = 10
_MOST_ROWS = 50
# A line such as "in 30 minutes" names a slightly later time when it is sent again.
_SENT_AGAIN_WITHIN = timedelta(minutes=10)


def preview(given: Json, now: datetime) -> Json:
    typed = _typed(given)
    entries = read_entries(caller(), typed, now)
    view = View(caller(), now)
    names = names_of({id for each in entries if each.line for id in each.line.turns})
    lines = [_reading(view, names, typed, each, now) for each in entries if each.line]
    return filled(lines=lines, questions=_questions(typed, entries))


def add(given: Json, now: datetime) -> Json:
    typed = _typed(given)
    try:
        entries = quick_add(caller(), typed, now)
    except NotAdded as error:
        session.rollback()
        message = _(
            "Nothing was added. Reword the text or, once the person has chosen, send the same "
            "text with each choice’s answer in “answers”."
        )
        raise Refused("text", message, questions=_questions(typed, error.entries)) from None
    made = [each for entry in entries for each in entry.made]
    todos = [each for each in made if isinstance(each, Todo)]
    tasks = [each for each in made if isinstance(each, Task)]
    view = View(caller(), now)
    if not given.get("again"):
        _require_new(view, todos, tasks, now)
    answer = finished(confirmation(typed, entries), now)
    return answer | _rows(view, [each.id for each in todos], tasks)


def _typed(given: Json) -> Typed:
    return typed_in(given | {"list_id": list_id_of(given.get("list"))})


def _rows(view: View, todo_ids: Sequence[int], tasks: Sequence[Task]) -> Json:
    return filled(todos=view.todos(todo_ids[:_MOST_ROWS]), tasks=view.tasks(tasks[:_MOST_ROWS]))


def _reading(
    view: View, names: dict[int | None, str], typed: Typed, entry: Entry, now: datetime
) -> Json:
    """Returns how a line with no problem is read."""
    line = entry.line
    assert line
    shown = filled(
        title=brief(line.title),
        **view.place(line.list_id or typed.list_id),
        flagged=line.flagged,
        tags=list(line.tags),
        people=[names[id] for id in line.turns],
        one_each=line.one_each,
        doubt=line.doubt,
    )
    found = preview_of(caller(), typed, entry, now, _TIMES_SHOWN)
    if found is None:
        return shown
    dates = [when(each.day, each.time_of_day) for each in found.expected]
    repeats = not found.schedule.is_once and found.description
    return shown | filled(repeats=repeats, dates=dates, reminds=found.reminds)


def _questions(typed: Typed, entries: Sequence[Entry]) -> list[Json]:
    """Returns the first few lines that have a problem, each with what it may mean."""
    with_problems = [each for each in entries if each.problem][:_MOST_QUESTIONS]
    lines = [line_as_json(typed, each) for each in with_problems]
    return [{name: line[name] for name in ("text", "problem", "choices")} for line in lines]


def _require_new(view: View, todos: Sequence[Todo], tasks: Sequence[Task], now: datetime) -> None:
    """Raises Refused if any of what was just added was there before, as after a repeated call.

    The account is locked by now, so of two copies that arrive together, the second finds the first.
    """
    old_todo_ids = [each.id for each in _todos_like(todos, now)]
    old_tasks = _tasks_like(tasks)
    if old_todo_ids or old_tasks:
        message = _(
            "Nothing was added, since these are there already. Send any other lines without "
            "them, or set “again” if the person wants a second."
        )
        raise Refused("text", message, **_rows(view, old_todo_ids, old_tasks))


def _namesakes(
    model: type[Todo] | type[Task], new: Sequence[Todo | Task]
) -> sa.ColumnElement[bool]:
    """Returns the condition for the earlier rows that have the title of a new one, in any case."""
    titles = [sa.func.lower(title) for title in {each.title for each in new}]
    return sa.func.lower(model.title).in_(titles) & ~among(model.id, [each.id for each in new])


def _todos_like(new: Sequence[Todo], now: datetime) -> list[Todo]:
    if not new:
        return []
    places = [Todo.is_open()]
    if any(each.state == "done" for each in new):
        places.append((Todo.state == "done") & (Todo.closed_at > now - _SENT_AGAIN_WITHIN))
    query = visible(Todo, caller()).where(_namesakes(Todo, new))
    earlier = [each for place in places for each in session.scalars(query.where(place))]
    return [old for old in earlier if any(_is_same_todo(old, each) for each in new)]


def _is_same_todo(old: Todo, new: Todo) -> bool:
    def facts(todo: Todo) -> tuple[object, ...]:
        return todo.title.lower(), todo.list_id, todo.assignee_id, todo.state

    if facts(old) != facts(new):
        return False
    if old.due_date and old.due_time and new.due_date and new.due_time:
        old_due = datetime.combine(old.due_date, old.due_time)
        return abs(datetime.combine(new.due_date, new.due_time) - old_due) <= _SENT_AGAIN_WITHIN
    return old.due == new.due


def _tasks_like(new: Sequence[Task]) -> list[Task]:
    if not new:
        return []
    going = (Task.automation.is_(False), Task.state != "finished")
    earlier = many_tasks(visible(Task, caller()).where(*going, _namesakes(Task, new)))
    return [old for old in earlier if any(_is_same_task(old, each) for each in new)]


def _is_same_task(old: Task, new: Task) -> bool:
    if (old.title.lower(), old.list_id, old.turns) != (new.title.lower(), new.list_id, new.turns):
        return False
    if old.next_run_at and new.next_run_at and old.schedule != new.schedule:
        return abs(new.next_run_at - old.next_run_at) <= _SENT_AGAIN_WITHIN
    return old.schedule == new.schedule
