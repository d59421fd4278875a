"""Lays out a task's history as a heat map. A "strip" is one band of up to 26 weeks."""

from datetime import date, timedelta

from recurring.schedule.days import monday_of
from recurring.storage.paging import Page
from recurring.tasks.history import History, PeriodState

WEEKS_A_STRIP = 26
STRIPS_A_PAGE = 4
PERIODS_A_PAGE = 12

Strip = list[list[date]]


def latest_periods(history: History, number: int) -> Page[PeriodState]:
    """Returns one page of a quota's periods, latest first. They take the place of the heat map."""
    rest = history.periods[::-1][(number - 1) * PERIODS_A_PAGE :]
    return Page(rest[:PERIODS_A_PAGE], number, has_more=len(rest) > PERIODS_A_PAGE)


def strips(first: date, today: date, number: int) -> Page[Strip]:
    """Returns one page of the strips from the `first` day to today, latest first."""
    start = monday_of(min(first, today))
    week_count = (monday_of(today) - start).days // 7 + 1
    all_ends = range(week_count, 0, -WEEKS_A_STRIP)
    ends = all_ends[(number - 1) * STRIPS_A_PAGE :]

    def days_of(week: int) -> list[date]:
        days = (start + timedelta(weeks=week, days=day) for day in range(7))
        return [day for day in days if day <= today]

    found = []
    for end in ends[:STRIPS_A_PAGE]:
        weeks = range(max(end - WEEKS_A_STRIP, 0), end)
        found.append([days_of(week) for week in weeks])
    return Page(found, number, has_more=len(ends) > STRIPS_A_PAGE)
