"""The occurrences that a task's schedules named, each under the zone and holidays of its time."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from operator import attrgetter

from recurring.accounts.calendar import Calendar
from recurring.records.days import Days, TooManyRows
from recurring.records.row import Row
from recurring.schedule import Occurrence, Schedule, resolve, wall_of
from recurring.tasks.past_schedules import PastSchedule
from recurring.tasks.past_zones import PastCalendar
from recurring.tasks.task import Task

_KEYS = (attrgetter("at", "local"), attrgetter("local"), attrgetter("at"))


def named_rows(
    task: Task,
    schedules: Sequence[PastSchedule],
    calendars: Sequence[PastCalendar],
    days: Days,
    most: int,
) -> list[Row]:
    """Returns a row for each occurrence in the days, and for some on either side.

    `schedules` and `calendars` are latest first, and nothing is later than the first calendar.
    """
    found = []
    count = 0
    until = min(days.end, calendars[0].until)
    for schedule, set_at in schedules:
        since = max(set_at, task.created_at)
        for each, calendar in _named_by(schedule, since, until, calendars, days):
            count += days.covers(each.wall.date())
            if count > most:
                raise TooManyRows(most)
            found.append((each, calendar, schedule.rule.whole_day))
        until = min(until, since)
    return [
        Row(calendar.seen(each, whole_day), not whole_day, "unknown", each.at)
        for each, calendar, whole_day in found
    ]


def _named_by(
    schedule: Schedule,
    since: datetime,
    until: datetime,
    calendars: Sequence[PastCalendar],
    days: Days,
) -> Iterator[tuple[Occurrence, Calendar]]:
    if schedule.waits_for_done or schedule.is_undated or until < since:
        return
    keeps_local_time = not (schedule.rule.keeps_instant or schedule.rule.follows_real_clock)
    after = None
    passed = None
    for then in reversed(calendars):
        if then.until < since:
            continue
        place = schedule.where(then.place)
        after = max(days.start, after or schedule.still_to_come(since, place, today_too=True))
        end = min(until, then.until)
        if end <= after:
            continue
        if passed and keeps_local_time:
            # It goes on from the same local time, so that a move neither repeats nor drops one.
            after = resolve(passed, place.zone)
        for each in schedule.after(after, place):
            if each.at > end:
                break
            yield each, then.calendar
        after = end
        passed = max(wall_of(end, place.zone), passed or datetime.min)


def unmatched(named: Sequence[Row], known: Sequence[Row]) -> list[Row]:
    """Returns the named occurrences for which no known row stands.

    An account's earlier zones are forgotten in time, which can shift an occurrence's instant or
    its local time, but not both. So either will do for a match, and each row matches once.
    """
    known_days = {row.day for row in known}
    whole_days = {row.day: row for row in named if not row.is_timed}
    left = [row for row in named if row.is_timed]
    unused = list(known)
    for key in _KEYS:
        waiting = {key(row): place for place, row in enumerate(unused)}
        places = [waiting.pop(key(row), None) for row in left]
        left = [row for row, place in zip(left, places, strict=True) if place is None]
        used = set(places)
        unused = [row for place, row in enumerate(unused) if place not in used]
    return left + [row for day, row in whole_days.items() if day not in known_days]
