"""What a vacation would do to each task: the forecast with it, beside the forecast without."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from itertools import islice, takewhile
from typing import NamedTuple

from recurring.accounts.absences import days_in_both, vacations_in, with_absences
from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.members import accounts_in, households_of
from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.accounts.vacations import without_vacation
from recurring.engine.claimed import Claimed
from recurring.forecast.forecast import WAKING, Expected, Forecast, todo_forecasts
from recurring.schedule import stored
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

MOST_TASKS = 100
_MOST_DATES = 3
_LOOKED_AT = 16


class Outlook(NamedTuple):
    dropped: list[tuple[str, DaysAway | None]]
    """Each title, with its days if they are fewer than the vacation's."""
    waiting: list[tuple[str, DaysAway | None]]
    """Those that repeat after completion are put off, and never dropped."""
    passed: list[tuple[str, list[int | None]]]
    """Each title, with the members who get the person's turns. None is anyone."""
    given: Sequence[Todo]
    """Shared to-dos that are the person's already, which no vacation passes on."""
    coming: list[tuple[str, list[Expected], bool]]
    """Each title, with its first dates and whether there are more."""
    is_partial: bool


class _Owner(NamedTuple):
    """The account or one of its households, without the vacation and with it."""

    home: Calendar
    away: Calendar
    member_id: int | None = None
    others: Collection[int] = ()
    """The other members who have accounts."""


def outlook(user: User, away: Calendar, days: DaysAway, now: datetime) -> Outlook:
    """Says what the vacation on these `days` would do. `away` is the account's calendar with it."""
    first, last = days

    def during(forecast: Forecast, since: date = first) -> list[Expected]:
        ahead = forecast.from_day(since)
        return list(islice(takewhile(lambda each: each.day <= last, ahead), _LOOKED_AT))

    owners = _owners(user, away, days)
    found = todo_forecasts(user, now, WAKING.order_by(Task.id).limit(MOST_TASKS + 1))
    theirs = Todo.assignee_id.in_([each.member_id for each in owners.values() if each.member_id])
    then = visible(Todo, user).where(theirs, Todo.is_open(), Todo.due_date.between(first, last))
    given = session.scalars(then.order_by(Todo.due_date, Todo.id).limit(MOST_TASKS)).all()
    result = Outlook([], [], [], given, [], len(found) > MOST_TASKS)
    for task in (each.task for each in found[:MOST_TASKS]):
        assert isinstance(task, Claimed) and task.wake_at
        # The vacation that is saved now may have put off its waking.
        task = task._replace(wake_at=min(task.wake_at, task.next_run_at or task.wake_at))
        owner = owners[task.user_id]
        home, gone = (Forecast(task, each, now, None) for each in (owner.home, owner.away))
        # A shared list drops chores only on the days when all of its members have left.
        for empty in days_in_both(owner.away.days_away, [days]):
            usual = during(home, empty.first)
            if usual and usual != during(gone, empty.first):
                fate = result.waiting if stored(task.schedule).waits_for_done else result.dropped
                fate.append((home.fill(task.title, usual[0]), None if empty == days else empty))
                break
        kept = during(gone)
        if turns := [each for each in kept if task.turns and home.whose(each) == owner.member_id]:
            to = list(dict.fromkeys(map(gone.whose, turns)))
            result.passed.append((gone.fill(task.title, turns[0]), to))
        if kept := [each for each in kept if gone.whose(each) not in owner.others]:
            title = gone.fill(task.title, kept[0])
            result.coming.append((title, kept[:_MOST_DATES], len(kept) > _MOST_DATES))
    return result


def _owners(user: User, away: Calendar, days: DaysAway) -> dict[int, _Owner]:
    staying = without_vacation(away, days.first)
    found = {user.id: _Owner(staying, away)}
    households = households_of(user)
    accounts = accounts_in([each.id for each in households])
    for household in households:
        [mine] = (id for id, user_id in accounts[household.id].items() if user_id == user.id)
        vacations = vacations_in(household)
        home, gone = (
            with_absences(household, {**vacations, mine: each.days_away})
            for each in (staying, away)
        )
        found[household.id] = _Owner(home, gone, mine, vacations.keys() - {mine})
    return found
