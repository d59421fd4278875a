"""Lists the rows that join Today on each of the next days, for a device with no connection."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.forecast.upcoming import Ahead, Coming
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos import views
from recurring.todos.scope import Scope, shown, today_for
from recurring.todos.todo import PLACE, SHOWS_ON, Todo
from recurring.todos.views import Row

_MOST_OF_A_TASK = 6


def days_ahead(
    user: User, scope: Scope, count: int, now: datetime
) -> dict[date, Page[Row | Coming]]:
    """Returns a page of rows for today, which has all that is on Today, and `count` more days."""
    days = [scope.today + timedelta(number) for number in range(count + 1)]
    found = defaultdict[date, list[Row | Coming]](list)
    on_today = views.open_rows(scope, 1)
    found[scope.today] += on_today.items
    coming = [*_stored(scope, days), *_forecast(user, scope, days, now)]
    for day, item in sorted(coming, key=lambda each: _time_of(each[1])):
        found[max(day, scope.today)].append(item)
    pages = {}
    for day in days:
        has_more = len(found[day]) > PAGE_SIZE or (day == scope.today and on_today.has_more)
        pages[day] = Page(found[day][:PAGE_SIZE], 1, has_more)
    return pages


def _stored(scope: Scope, days: list[date]) -> Iterator[tuple[date, Row | Coming]]:
    query = sa.select(SHOWS_ON, Todo.id).where(*shown(False, scope.leaves_out_others))
    query = query.where(today_for(scope.days) < SHOWS_ON, days[-1] >= SHOWS_ON)
    query = query.order_by(SHOWS_ON, PLACE).limit(len(days) * PAGE_SIZE)
    found = session.connection().execute(query, scope.values).all()
    rows = views.rows_by_id([id for _, id in found])
    return ((day, rows[id]) for day, id in found if id in rows)


def _forecast(
    user: User, scope: Scope, days: list[date], now: datetime
) -> Iterator[tuple[date, Row | Coming]]:
    ahead = Ahead(user, scope, now)
    counts = defaultdict[date, int](int)
    for forecast in ahead.forecasts:
        early = timedelta(forecast.task.days_early)
        for own_day in forecast.days(forecast.today, days[-1] + early):
            day = own_day - early
            # A full day needs no more titles filled or turns worked out.
            if counts[day] <= PAGE_SIZE:
                rows = ahead.coming_on(own_day, [forecast], _MOST_OF_A_TASK)
                counts[day] += len(rows)
                yield from ((day, row) for row in rows)


def _time_of(item: Row | Coming) -> time:
    return (item.time if isinstance(item, Coming) else item.due_time) or time.min
