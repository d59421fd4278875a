"""A task's life, cut into the strips of weeks that its history is drawn in."""

from datetime import date, timedelta

from recurring.schedule.days import monday_of
from recurring.storage.paging import Page

WEEKS_A_STRIP = 26
STRIPS_A_PAGE = 4

Strip = list[list[date]]


def strips(first: date, today: date, number: int) -> Page[Strip]:
    """Latest first."""
    start, end = monday_of(min(first, today)), monday_of(today) + timedelta(7)
    lived = (end - start).days // 7
    ends = range(lived, 0, -WEEKS_A_STRIP)[(number - 1) * STRIPS_A_PAGE :]

    def week(n: int) -> list[date]:
        days = (start + timedelta(7 * n + day) for day in range(7))
        return [day for day in days if day <= today]

    found = [
        [week(n) for n in range(max(last - WEEKS_A_STRIP, 0), last)]
        for last in ends[:STRIPS_A_PAGE]
    ]
    return Page(found, number, len(ends) > STRIPS_A_PAGE)
