"""Works out when the tick must next look at a task."""

from collections.abc import Iterator
from datetime import datetime

from recurring.clock import minute_of
from recurring.engine.planning.early import appears_at, furthest_early, is_held_back
from recurring.occurrences.grace import grace_ends
from recurring.occurrences.lapsing import lapse_of, last_lapse, latest_by
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, Place, start_of, stored
from recurring.schedule.clock_changes import DAY


def wake_time(due: Due, now: datetime, after_a_drop: bool = False) -> datetime | None:
    """Returns when `plan` next has something to do, or None if it never will.

    `after_a_drop` says that the occurrence before the pending one was dropped, so has no to-do.
    """
    if due.pause_ends:
        return due.pause_ends
    pending = due.pending
    if pending and due.grace:
        return grace_ends(pending.at, due.grace, due.grace_from)
    wake_at = pending.at if pending else None
    if pending and (due.may_drop or due.is_early or due.handled):
        wake_at = _wake_time_for(pending, due, Series(due), now)
    if due.triggered and pending and wake_at == pending.at:
        wake_at = minute_of(pending.at)
    if wake_at and due.if_open == "wait":
        wake_at = _change_of_cover(due, now, wake_at) or wake_at
    if due.automation or due.if_open not in ("auto", "replace"):
        return wake_at
    times = [wake_at, *_times_to_close_older(due, now)]
    if due.may_drop and due.if_open == "auto" and not after_a_drop:
        times.append(_lapse_in_vacation(due, now))
    return min(filter(None, times), default=None)


def wake_time_while_open(due: Due, now: datetime) -> datetime | None:
    """Returns when an after-completion task with an open to-do must be looked at, if ever."""
    times = []
    schedule = stored(due.schedule)
    if schedule.is_quota:
        # Any day can end its period or the day that it was moved to, or begin a vacation.
        times.append(_next_midnight(now, schedule.where(due.place)))
    roster = due.turns.roster if due.turns else None
    if roster and roster.cover_id:
        # On any day, its to-do may pass to the cover or back.
        times.append(_next_midnight(now, roster.place))
    return min(times, default=None)


def _next_midnight(now: datetime, place: Place) -> datetime:
    return start_of(place.day_of(now) + DAY, place)


def _change_of_cover(due: Due, now: datetime, before: datetime) -> datetime | None:
    """Returns the first midnight before `before` at which a task's cover begins or ends."""
    roster = due.turns.roster if due.turns else None
    if not (roster and roster.cover_id):
        return None
    day = roster.place.day_of(now)
    is_covered = roster.is_covered(day)
    while (midnight := start_of(day + DAY, roster.place)) < before:
        day += DAY
        if roster.is_covered(day) != is_covered:
            return midnight
    return None


def _times_to_close_older(due: Due, now: datetime) -> Iterator[datetime | None]:
    """Yields the times at which open to-dos may be replaced or lapse, though no to-do is added."""
    schedule = stored(due.schedule)
    if due.if_open == "auto":
        if not schedule.rule.repeats_by_days:
            return
        yield last_lapse(due.schedule, schedule.where(due.place), due.due_within, now)
    if due.is_early or due.handled:
        # A to-do that was taken or added early closes older to-dos only at its scheduled time.
        soonest = next(Series(due).named(now), None)
        if soonest and not (due.pending and due.pending.at <= soonest.at):
            yield soonest.at


def _lapse_in_vacation(due: Due, now: datetime) -> datetime | None:
    """Returns when the latest to-do lapses, if the task would sleep through that in a vacation."""
    series = Series(due)
    pending = due.pending
    if not (pending and series.schedule.rule.repeats_by_days and series.vacation_of(pending)):
        return None
    last = latest_by(series.schedule, series.place, pending.at - JUST)
    if last is None:
        return None
    lapse = lapse_of(due.schedule, series.place, last, due.due_within)
    if lapse is None or lapse.at <= now:
        return None
    return lapse.at


def _wake_time_for(pending: Occurrence, due: Due, series: Series, now: datetime) -> datetime:
    """Returns when the pending occurrence must be handled, given vacations and early to-dos."""
    vacation = series.vacation_of(pending)
    if vacation and series.is_chore(pending):
        # Dropped chores are logged together once the vacation is over, so the task sleeps
        # until then, unless a rare occurrence comes first.
        if series.schedule.waits_for_done:
            return vacation.end
        survivor = next(series.undropped(pending.at, vacation.end), None)
        return survivor.at if survivor else vacation.end
    if is_held_back(due, now):
        return pending.at
    wake_at = appears_at(due, series, pending)
    if wake_at <= now < pending.at and pending.at > furthest_early(series, now, pending.at):
        # `EARLY_LIMIT` to-dos are already early. Wake when the first of them is due, which makes
        # room for another.
        return next(series.named(now)).at
    return wake_at
