"""The coming weeks by day: stored to-dos, and the occurrences that will become some."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import Expected, expected_by_day
from recurring.paging import Page
from recurring.todos.todo import Todo
from recurring.todos.views import coming_between

DAYS_A_PAGE = 28
LAST_PAGE = 130


@dataclass
class Day:
    day: date
    todos: list[Todo] = field(default_factory=list)
    expected: list[Expected] = field(default_factory=list)


def upcoming(user: User, number: int, now: datetime) -> Page[Day]:
    """It starts with what is still to come today, and leaves out days with nothing."""
    today, number = user.today(now), min(number, LAST_PAGE)
    first = today + timedelta(DAYS_A_PAGE * (number - 1))
    days = {day: Day(day) for day in (first + timedelta(n) for n in range(DAYS_A_PAGE))}
    last = max(days)
    for day, todo in session.execute(coming_between(user, today, first, last)):
        days[day].todos.append(todo)
    for each in expected_by_day(user, first, last, now):
        days[each.day].expected.append(each)
    return Page(
        [day for day in days.values() if day.todos or day.expected], number, number < LAST_PAGE
    )
