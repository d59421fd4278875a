"""The most recent occurrences of a series, without walking through the older ones."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import islice, takewhile

from recurring.schedule.clock_changes import Occurrence

Series = Callable[[datetime], Iterator[Occurrence]]
"""A function that yields the occurrences later than the given instant."""


def latest(series: Series, count: int, after: datetime, until: datetime) -> list[Occurrence]:
    """Returns the last `count` occurrences after `after` and up to `until`, oldest first.

    It looks back through a window that grows while it is too empty and shrinks while it is too
    full, so the cost follows `count` and only the logarithm of the time between.
    """
    found: list[Occurrence] = []
    window = timedelta(days=1)
    while len(found) < count and until > after:
        start = until - min(window, until - after)
        room = count - len(found)
        inside = list(islice(_through(series(start), until), room + 1))
        if len(inside) > room:
            window = (until - start) / 2
        else:
            found = inside + found
            until = start
            window *= 2
    return found


def _through(occurrences: Iterator[Occurrence], until: datetime) -> Iterator[Occurrence]:
    return takewhile(lambda each: each.at <= until, occurrences)
