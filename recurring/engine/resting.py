"""Works out when to wake a task whose owner is inactive but has a channel or a syncing app.

Such an owner has asked to be notified, so only chores (frequent occurrences) are suspended. Rare
occurrences still arrive.
"""

from datetime import datetime, timedelta

from recurring.engine.planning.early import appears_at
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST

_HORIZON = timedelta(days=400)


def next_rare(due: Due, now: datetime) -> datetime:
    """Returns when the next rare occurrence's to-do appears, or else when to check again."""
    if due.pending is None:
        return now
    series = Series(due)
    look_again_at = now + _HORIZON
    if series.schedule.waits_for_done:
        if series.is_chore(due.pending):
            return look_again_at
        return appears_at(due, series, due.pending)
    rare = series.rare(due.pending.at - JUST, now + 2 * _HORIZON)
    if not rare:
        return look_again_at
    return appears_at(due, series, rare[0])
