"""Telling the rent from the dishes: a vacation drops an occurrence only if another soon follows."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile

from recurring.accounts.vacation import Vacation
from recurring.schedule import JUST, Occurrence, latest
from recurring.schedule.latest import Series

_WEEK = timedelta(days=7)
# A change of the clocks makes a week a little longer.
_LONGEST_WEEK = _WEEK + timedelta(hours=2)


def without_chores(series: Series, vacation: Vacation) -> Series:
    rare = _rare_ones(series, vacation)

    def kept(after: datetime) -> Iterator[Occurrence]:
        yield from takewhile(lambda each: each.at < vacation.start, series(after))
        yield from (each for each in rare if each.at > after)
        yield from series(max(after, vacation.end - JUST))

    return kept


def is_dropped(each: Occurrence, series: Series, vacation: Vacation) -> bool:
    following = next(series(each.at), None) if vacation.covers(each.at) else None
    return following is not None and following.wall - each.wall <= _WEEK


def _rare_ones(series: Series, vacation: Vacation) -> list[Occurrence]:
    """The covered occurrences whose successor is over 7 days later, or that have none."""
    rare, each = [], next(series(vacation.start - JUST), None)
    while each and each.at < vacation.end:
        # Leaps a week at a time, so that a task for every minute costs no more than a daily one.
        soon = latest(series, 1, each.at, each.at + _LONGEST_WEEK)
        if not is_dropped(each, series, vacation):
            rare.append(each)
        each = soon[0] if soon else next(series(each.at), None)
    return rare
