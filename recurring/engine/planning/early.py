"""Decides which to-dos appear ahead of their occurrences, and when."""

from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from recurring.occurrences.series import Due, Series
from recurring.schedule import Occurrence, resolve

EARLY_LIMIT = 100
_END = datetime(9000, 1, 1, tzinfo=UTC)


def early_ones(due: Due, series: Series, until: datetime, now: datetime) -> list[Occurrence]:
    """Returns the occurrences after `until` whose to-dos appear now, ahead of their time.

    These are not late, so the task's `missed` setting does not apply to them.
    """
    if not due.is_early or is_held_back(due, now):
        return []

    def appears(each: Occurrence) -> bool:
        # Do not add a chore early if a vacation will drop it. It stays unhandled until its own
        # time, in case the vacation is cancelled.
        return appears_at(due, series, each) <= now and not series.is_dropped(each)

    found = list(takewhile(appears, islice(series.unhandled(until), EARLY_LIMIT + 1)))
    if not found:
        return []
    furthest = furthest_early(series, now, found[-1].at)
    return [each for each in found if each.at <= furthest]


def furthest_early(series: Series, now: datetime, reach: datetime) -> datetime:
    """Returns the time of the last occurrence that `EARLY_LIMIT` lets appear early.

    Returns `_END` if there are fewer than `EARLY_LIMIT` occurrences between `now` and `reach`.
    """
    nearer = takewhile(lambda each: each.at < reach, series.named(now))
    last = next(islice(nearer, EARLY_LIMIT - 1, None), None)
    return last.at if last else _END


def appears_at(due: Due, series: Series, each: Occurrence) -> datetime:
    """Returns when an occurrence's to-do appears: on time, days early, or at its first reminder."""
    at = each.at
    if due.days_early:
        at = resolve(each.wall - timedelta(due.days_early), series.place.zone)
    if due.lead:
        at = min(at, due.lead.first_reminder(each, series.schedule.rule.whole_day))
    return at


def is_held_back(due: Due, now: datetime) -> bool:
    """Says whether the task is waiting for an open to-do that is already due."""
    return due.if_open == "wait" and due.open_since is not None and due.open_since <= now
