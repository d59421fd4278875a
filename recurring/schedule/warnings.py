"""What a schedule does that its owner may not expect."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise, takewhile

from recurring.schedule import words
from recurring.schedule.clock_changes import DAY, MINUTE, instants_of, wall_of
from recurring.schedule.days import month_length
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.month_day import MonthDay
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, WEEKDAYS, listing, ordinal


def warnings_about(schedule: Schedule, place: Place, now: datetime) -> list[str]:
    place = schedule.where(place)
    found = [*_short_months(schedule), *_clock_changes(schedule, place, now)]
    if uses_holidays(schedule) and not place.holidays:
        found.append("No public holidays are set, so every Monday to Friday is a workday.")
    return found


def uses_holidays(schedule: Schedule) -> bool:
    return "workday" in schedule.text or "holidays" in schedule.text


def _short_months(schedule: Schedule) -> Iterator[str]:
    for day, months in _named_days(schedule):
        nth = ordinal(day.nth)
        if day.kind in WEEKDAYS and abs(day.nth) == 5:
            yield f"It skips the months that have no {nth} {day.kind}."
        elif day.kind == "day" and not day.or_last:
            short = [month for month in sorted(months) if month_length(2001, month) < day.nth]
            if short:
                leap = ", except in leap years" if day.nth == 29 else ""
                names = listing(map(words.month_name, short))
                yield f"The {nth} skips {names}{leap}; “every {nth} or the last day” would not."


def _named_days(schedule: Schedule) -> Iterator[tuple[MonthDay, frozenset[int]]]:
    rule, bounds = schedule.rule, schedule.bounds
    if isinstance(rule, Calendar):
        months = bounds.months
        if rule.unit == "month" and (start := bounds.counted_from or bounds.start):
            months &= {(start.month - 1 + n * rule.interval) % 12 + 1 for n in range(12)}
        days = sorted(day for day in rule.month_days if day.kind != "feast")
        has_last = MonthDay(-1) in days
        for day in days:
            if not (has_last and day.kind == "day"):
                yield day, months & {day.month} if day.month else months
    elif isinstance(rule, Cron):
        for line in rule.lines:
            if (
                len(line.month_days) < 10
                and -1 not in line.month_days
                and line.weekdays == ALL_WEEK
            ):
                yield from (
                    (MonthDay(n), line.months & bounds.months) for n in sorted(line.month_days)
                )
            yield from ((MonthDay(n, WEEKDAYS[day]), line.months) for n, day in line.nth_weekdays)


def _clock_changes(schedule: Schedule, place: Place, now: datetime) -> Iterator[str]:
    rule, zone = schedule.rule, place.zone
    if rule.whole_day or schedule.waits_for_done:
        return
    for change in _changes(zone, now.astimezone(UTC).date()):
        if change < now:
            continue
        day = f"{(wall := wall_of(change, zone)).day} {words.month_name(wall.month)}"
        if isinstance(rule, Elapsed):
            spans_it = rule.start < change and next(schedule.after(change, place), None)
            if rule.minutes >= 120 and spans_it:
                yield f"It counts real time, so its times move when the clocks change on {day}."
                return
        elif not rule.keeps_instant:
            yield from _near(change, day, schedule, place)


def _near(change: datetime, day: str, schedule: Schedule, place: Place) -> Iterator[str]:
    rule, zone = schedule.rule, place.zone
    before, after = wall_of(change - MINUTE, zone) + MINUTE, wall_of(change, zone)
    if rule.follows_real_clock:
        return
    nearby = schedule.after(change - max(before - after, timedelta()) - MINUTE, place)
    for each in takewhile(lambda each: each.at <= change, nearby):
        passes = len(instants_of(each.wall, zone))
        if passes == 0:
            yield f"{each.wall:%H:%M} does not exist on {day}, so {after:%H:%M}."
        elif passes == 2:
            yield f"{each.wall:%H:%M} comes twice on {day}, and only the first counts."
        if passes != 1:
            return


@lru_cache(maxsize=1024)
def _changes(zone: tzinfo, today: date) -> list[datetime]:
    """The instants at which the zone's clocks change, in the coming year."""

    def offset(moment: datetime) -> timedelta | None:
        return moment.astimezone(zone).utcoffset()

    weeks = [
        datetime(today.year, today.month, today.day, tzinfo=UTC) + 7 * n * DAY for n in range(53)
    ]

    def change_after(start: datetime) -> datetime:
        week, was = range(7 * 24 * 60), offset(start)
        return (
            start
            + bisect_left(week, True, key=lambda n: offset(start + n * MINUTE) != was) * MINUTE
        )

    return [change_after(start) for start, end in pairwise(weeks) if offset(start) != offset(end)]
