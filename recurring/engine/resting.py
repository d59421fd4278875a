"""An inactive account that has a channel asked to be told, so only its chores rest."""

from datetime import datetime, timedelta

from recurring.engine.plan import appears_at
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST

_HORIZON = timedelta(days=400)


def next_rare(due: Due, now: datetime) -> datetime:
    """When its next rare occurrence appears, or else when to look again."""
    if due.pending is None:
        return now
    series = Series(due)
    if series.schedule.waits_for_done:
        rare = [] if series.is_chore(due.pending) else [due.pending]
    else:
        rare = series.rare(due.pending.at - JUST, now + 2 * _HORIZON)
    return appears_at(due, series, rare[0]) if rare else now + _HORIZON
