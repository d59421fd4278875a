"""What a vacation would do to each task: the forecast with it, beside the forecast without."""

from datetime import datetime
from itertools import islice, takewhile
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import User
from recurring.engine.forecast import WAKING, Expected, Forecast, todo_forecasts
from recurring.engine.standing import Claimed
from recurring.schedule import stored
from recurring.tasks.task import Task

MOST_TASKS = 100
_MOST_DATES = 3


class Outlook(NamedTuple):
    dropped: list[str]
    waiting: list[str]
    """Those that repeat after completion are put off, and never dropped."""
    coming: list[tuple[str, list[Expected], bool]]
    """Each title, with its first dates and whether there are more."""
    is_partial: bool


def outlook(user: User, away: Calendar, now: datetime) -> Outlook:
    first, last = away.away_from, away.away_until
    assert first and last
    home = away._replace(away_from=None, away_until=None)

    def during(task: Claimed, calendar: Calendar) -> list[Expected]:
        ahead = Forecast(task, calendar, now, None).from_day(first)
        return list(islice(takewhile(lambda each: each.day <= last, ahead), _MOST_DATES + 1))

    own = WAKING.where(owned_by(Task, user)).order_by(Task.id)
    found = todo_forecasts(user, now, own.limit(MOST_TASKS + 1))
    result = Outlook([], [], [], len(found) > MOST_TASKS)
    for forecast in found[:MOST_TASKS]:
        task = forecast.task
        assert isinstance(task, Claimed) and task.wake_at
        # The vacation that is saved now may have put off its waking.
        task = task._replace(wake_at=min(task.wake_at, task.next_run_at or task.wake_at))
        usual, kept = during(task, home), during(task, away)
        if usual != kept and usual:
            fate = result.waiting if stored(task.schedule).waits_for_done else result.dropped
            fate.append(forecast.fill(task.title, usual[0]))
        if kept:
            title = forecast.fill(task.title, kept[0])
            result.coming.append((title, kept[:_MOST_DATES], len(kept) > _MOST_DATES))
    return result
