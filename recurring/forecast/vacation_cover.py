"""Finds the open to-dos that a vacation would pass to their task's cover."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from recurring.accounts.calendar import DaysAway
from recurring.engine.claimed import Claimed
from recurring.engine.covering import Covering, OpenTodo, covering_of, open_todos_query
from recurring.forecast.forecast import Forecast
from recurring.forecast.vacation_owners import OwnerCalendars
from recurring.forecast.vacation_sitter import Sitter
from recurring.schedule import stored
from recurring.schedule.kinds.quota import Period
from recurring.storage.db import session
from recurring.todos.todo import Todo


def open_todos_by_task(task_ids: Collection[int]) -> Mapping[int, list[OpenTodo]]:
    found = defaultdict[int, list[OpenTodo]](list)
    if task_ids:
        for todo in session.execute(open_todos_query(task_ids).add_columns(Todo.title)):
            found[todo.task_id].append(todo)
    return found


def todos_for_its_cover(
    task: Claimed,
    todos: Sequence[OpenTodo],
    owner: OwnerCalendars,
    days: DaysAway,
    now: datetime,
    sitter: Sitter | None,
) -> list[OpenTodo]:
    """Returns the open to-dos that the task's cover has, or will get if they are left open."""
    covering = covering_of(task, owner.away, now)
    if not (covering and todos):
        return []
    coverings = [covering]
    if covering.is_held_up:
        coverings += [covering._replace(today=day) for day in Period(*days).days()]
    cover_ids = {task.cover_id, *(sitter.member_ids if sitter else ())}

    def passes(todo: OpenTodo, then: Covering) -> bool:
        day = then.day_for(todo)
        if not (day and days.covers(day)):
            return False
        return then.reaches(todo) if todo.assignee_id in cover_ids else then.takes(todo)

    in_its_list = (each for each in todos if each.list_id == task.list_id)
    return [todo for todo in in_its_list if any(passes(todo, each) for each in coverings)]


def title_open_by_then(
    task: Claimed, owner: OwnerCalendars, days: DaysAway, now: datetime
) -> str | None:
    """Returns the title of an after-done to-do that comes before a vacation that has a cover.

    The forecast cannot see past it, but the cover gets it or the one after it.
    """
    covering = covering_of(task, owner.away, now)
    if not (covering and stored(task.schedule).waits_for_done):
        return None
    if not any(map(covering.roster.is_covered, Period(*days).days())):
        return None
    forecast = Forecast(task, owner.away, now, outstanding=None)
    before = forecast.between(covering.today, days.first, 1)
    return forecast.fill(task.title, before[0]) if before else None
