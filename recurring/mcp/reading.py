"""The tools that only look: `today`, `upcoming`, `search` and `why`."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from recurring.accounts.ownership import calendar_of, find, visible
from recurring.api.blueprint import caller
from recurring.forecast.glance import glance
from recurring.forecast.upcoming import DAYS_A_PAGE, LAST_PAGE, Coming, days_between, later_today
from recurring.forecast.why import why as why_on
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.mcp.finding import find_task, list_id_of
from recurring.mcp.ids import Id, clean_id, id_in, task_id
from recurring.mcp.protocol import Json
from recurring.mcp.rows import View, brief, filled, when
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE
from recurring.tasks.task import Task, many_tasks
from recurring.todos.scope import Scope
from recurring.todos.search import found_by, newest_found
from recurring.todos.todo import Todo
from recurring.todos.views import open_rows, rows_by_id
from recurring.verbs import occurrences

_MOST_LATER = 25
_MOST_OF_A_TASK = 4
"""How many of a task's occurrences are given for one day."""
_FOUND_A_PAGE = 25


def today(given: Json, now: datetime) -> Json:
    user = caller()
    view = View(user, now)
    scope = _scope(view, given)
    page = open_rows(scope._replace(only_today=scope.list_id is None), given["page"])
    answer: Json = {"todos": list(map(view.todo, page.items))}
    if given["page"] == 1:
        later = later_today(user, scope, glance(user), now, _MOST_LATER + 1, _MOST_OF_A_TASK)
        answer |= filled(
            later_today=list(map(view.coming, later[:_MOST_LATER])),
            more_in_upcoming=len(later) > _MOST_LATER,
            lists=scope.list_id is None and list(view.list_names.values()),
        )
    return answer | next_page(given, page.has_more)


def upcoming(given: Json, now: datetime) -> Json:
    view = View(caller(), now)
    scope = _scope(view, given)
    first = given.get("first", scope.today)
    furthest = scope.today + timedelta(LAST_PAGE * DAYS_A_PAGE)
    if not scope.today <= first <= furthest:
        message = _(
            "Choose a day from {first} to {last}. For the past, use search or why.",
            first=scope.today,
            last=furthest,
        )
        raise Invalid("from", message)
    last = first + timedelta(given["days"] - 1)
    if first == scope.today:
        # It may still be yesterday in a shared list.
        first = min([first, *(day for _id, day in scope.days)])

    found: list[int | Coming] = []
    for day in days_between(caller(), scope, first, last, now, _MOST_OF_A_TASK):
        found += [*day.todo_ids, *day.expected]
    end = given["page"] * PAGE_SIZE
    coming = _as_rows(view, found[end - PAGE_SIZE : end])
    return {"through": when(last), "coming": coming} | next_page(given, len(found) > end)


def search(given: Json, now: datetime) -> Json:
    user = caller()
    view = View(user, now)
    text = given["text"].strip()
    if id := id_in(text):
        return _in_full(view, id, now)

    skipped = (given["page"] - 1) * _FOUND_A_PAGE
    query = visible(Task, user).where(Task.automation.is_(False), found_by(text, Task))
    tasks = many_tasks(query.order_by(Task.id).offset(skipped).limit(_FOUND_A_PAGE + 1))
    answer = {"tasks": view.tasks(tasks[:_FOUND_A_PAGE])}
    todo_ids: Sequence[int] = ()
    if text:
        todos = newest_found(text, user, skipped // PAGE_SIZE + 1).with_only_columns(Todo.id)
        todo_ids = session.scalars(todos.offset(skipped).limit(_FOUND_A_PAGE + 1)).all()
        answer["todos"] = view.todos(todo_ids[:_FOUND_A_PAGE])
    return answer | next_page(given, max(len(tasks), len(todo_ids)) > _FOUND_A_PAGE)


def why(given: Json, now: datetime) -> Json:
    id = clean_id("id", given["id"])
    its_day = None
    if id.kind == "todo":
        todo = find(Todo, caller(), id.number)
        if todo.task_id is None:
            raise Invalid("id", _("That to-do does not repeat. Search for its id to see it."))
        id = Id("task", todo.task_id)
        its_day = todo.filled_for and todo.filled_for.date()
    task = find_task(id.number, jobs_too=True)
    day = given.get("day") or its_day or calendar_of(task).today(id.at or now)
    return {
        "id": task_id(task.id),
        "title": brief(task.title),
        "day": when(day),
        "answer": why_on(caller(), task, day, now),
    }


def next_page(given: Json, has_more: bool) -> Json:
    return filled(next_page=has_more and given["page"] + 1)


def _scope(view: View, given: Json) -> Scope:
    """Returns the to-dos asked for. By default they are the caller's own, or all of one list's."""
    list_id = list_id_of(given.get("list"))
    everyone = given.get("everyone") or list_id is not None
    return view.scope._replace(list_id=list_id, everyone=everyone)


def _as_rows(view: View, found: Sequence[int | Coming]) -> list[Json]:
    """Returns the rows for to-dos' ids and occurrences, in the same order."""
    todos = rows_by_id([each for each in found if isinstance(each, int)])
    rows = []
    for each in found:
        if isinstance(each, Coming):
            rows.append(view.coming(each))
        elif each in todos:
            rows.append(view.todo(todos[each]))
    return rows


def _in_full(view: View, id: Id, now: datetime) -> Json:
    if id.kind == "todo":
        return {"todo": view.whole_todo(find(Todo, caller(), id.number))}
    task = find_task(id.number)
    if id.at:
        return {"todo": view.whole_todo(occurrences.look_at(caller(), task, id.at, now))}
    return {"task": view.whole_task(task)}
