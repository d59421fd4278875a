"""Works out when the to-do of an occurrence lapses under `if_open: auto`. Pure.

The answer comes from the schedule, and not from the to-dos that happened to arrive. So it is the
same after an outage, an absence or a vacation as it is on time.
"""

from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from recurring.schedule import JUST, Occurrence, Place, Schedule, latest, resolve, stored
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.warnings import uses_holidays
from recurring.tasks.due_within import due_day

_WEEK = timedelta(days=7)


@lru_cache(maxsize=8192)
def lapses_at(text: str, place: Place, own: Occurrence, after: datetime) -> Occurrence | None:
    """Returns the first occurrence later than `after`, if `own`'s to-do lapses at it.

    `after` is when the to-do is due. Where the series ends, or a season or an exception breaks
    it off for a week or more, the answer is the occurrence that would have come.
    """
    schedule = stored(text)
    if not _is_soon_repeated(schedule, place, own):
        return None
    following = next(schedule.after(after, place), None)
    if following and is_under_a_week(own, following):
        return following
    would_come = next(without_ends(text).after(after, place), None)
    if would_come is None:
        return None
    is_put_off_by_holidays = uses_holidays(schedule) and after == own.at
    if is_under_a_week(own, would_come) or is_put_off_by_holidays:
        return would_come
    return None


@lru_cache(maxsize=4096)
def without_ends(text: str) -> Schedule:
    """Returns the schedule as it would go on with no end, season or exceptions."""
    schedule = stored(text)
    if isinstance(schedule.rule, CalendarRule):
        # A cycle's days off and a holiday's shift belong to the rule, so they stay.
        return replace(schedule.rhythm, rule=schedule.rule)
    return schedule.rhythm


def is_under_a_week(earlier: Occurrence, later: Occurrence) -> bool:
    """Says whether two occurrences are under 7 local days apart, whatever their times of day."""
    return later.wall.date() - earlier.wall.date() < _WEEK


def due_at(own: Occurrence, day: date, place: Place) -> datetime:
    """Returns the instant at which an occurrence's to-do is due, given the `day` of that."""
    if day == own.wall.date():
        return own.at
    return resolve(datetime.combine(day, own.wall.time()), place.zone)


def lapse_of(text: str, place: Place, own: Occurrence, due_within: str | None) -> Occurrence | None:
    """Returns the occurrence at which `own`'s to-do lapses, if it is left as its task makes it."""
    day = due_day(own.wall.date(), due_within, place)
    return lapses_at(text, place, own, due_at(own, day, place))


def last_lapse(text: str, place: Place, due_within: str | None, now: datetime) -> datetime | None:
    """Returns when the latest occurrence's to-do lapses, if that is still to come.

    Only a series that ends or breaks off needs this. Any other has an occurrence at that time.
    """
    schedule = stored(text)
    endless = without_ends(text)
    if schedule == endless:
        return None
    if next(schedule.after(now, place), None) == next(endless.after(now, place), None):
        return None
    last = latest_by(schedule, place, now)
    lapse = lapse_of(text, place, last, due_within) if last else None
    if lapse is None or lapse.at <= now:
        return None
    return lapse.at


def latest_by(schedule: Schedule, place: Place, until: datetime) -> Occurrence | None:
    """Returns the schedule's last occurrence up to `until`, if it has one in the weeks before."""
    found = latest(lambda after: schedule.after(after, place), 1, until - LONGEST_SHIFT, until)
    return found[0] if found else None


def _is_soon_repeated(schedule: Schedule, place: Place, own: Occurrence) -> bool:
    """Says whether the rule names another day within 6 of `own`'s, before holidays move either."""
    if not schedule.rule.repeats_by_days:
        return False
    unmoved = without_ends(schedule.text)
    if schedule.moves_for_holidays:
        assert isinstance(unmoved.rule, CalendarRule)
        unmoved = replace(unmoved, rule=replace(unmoved.rule, shift=0))
    place = place._replace(holidays=None)
    named = _nearest(unmoved, place, own.at)
    if named is None:
        return False
    following = next(unmoved.after(named.at, place), None)
    return following is not None and is_under_a_week(named, following)


def _nearest(schedule: Schedule, place: Place, at: datetime) -> Occurrence | None:
    """Returns the occurrence nearest to a time that a holiday, travel or an edit has moved."""
    later = next(schedule.after(at - JUST, place), None)
    if later and later.at == at:
        return later
    earlier = latest_by(schedule, place, at)
    found = [each for each in (earlier, later) if each]
    return min(found, key=lambda each: abs(each.at - at), default=None)
