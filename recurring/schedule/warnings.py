"""What a schedule does that its owner may not expect."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise

from recurring.i18n import _
from recurring.i18n.dates import clock_time, day_of_year, month_name, weekday_name
from recurring.i18n.messages import listed
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, instants_of, wall_of
from recurring.schedule.days import COMMON_YEAR, month_length
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.cron_line import LAST
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.month_day import MonthDay
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule
from recurring.schedule.shifts import SLIP
from recurring.schedule.weeks import EVEN_WEEKS, ODD_WEEKS
from recurring.schedule.words import ALL_WEEK, WEEKDAYS


def warnings_about(schedule: Schedule, place: Place, now: datetime) -> list[str]:
    """Returns a sentence for each short month, clock change or missing setting that affects it."""
    place = schedule.where(place)
    found = [*_short_months(schedule), *_week_53(schedule), *_clock_changes(schedule, place, now)]
    if uses_holidays(schedule) and not place.holidays:
        found.append(_without_holidays(schedule))
    return found


def _without_holidays(schedule: Schedule) -> str:
    if isinstance(schedule.rule, CalendarRule) and schedule.rule.shift == SLIP:
        return _("No public holidays are set, so it never comes a day later.")
    return _("No public holidays are set, so every Monday to Friday is a workday.")


def _week_53(schedule: Schedule) -> Iterator[str]:
    """Yields a warning if it matters that only some years have a week 53."""
    weeks = schedule.bounds.weeks
    if weeks == EVEN_WEEKS:
        yield _("After a year with 53 weeks, it waits a week longer: weeks 53 and 1 are both odd.")
    elif weeks == ODD_WEEKS:
        yield _(
            "After a year with 53 weeks, it comes two weeks in a row: weeks 53 and 1 are both odd."
        )
    elif weeks == frozenset([53]):
        yield _("It skips the years that have no week 53, which is most of them.")


def uses_holidays(schedule: Schedule) -> bool:
    return "workday" in schedule.text or "holiday" in schedule.text


def _short_months(schedule: Schedule) -> Iterator[str]:
    """Yields a warning for each named day that some of its months lack."""
    for day, months in _named_days(schedule):
        if day.kind in WEEKDAYS and abs(day.nth) == 5:
            yield _(
                "It skips the months that have no 5th {weekday}.",
                weekday=weekday_name(WEEKDAYS.index(day.kind)),
            )
        if day.kind != "day" or day.or_last:
            continue
        short = [month for month in sorted(months) if month_length(COMMON_YEAR, month) < day.nth]
        if short:
            yield _too_short(short, day.nth)


def _too_short(months: list[int], number: int) -> str:
    """Returns the warning that these months have no 29th, 30th or 31st."""
    if number == 29:
        return _(
            "The 29th skips February, except in leap years. "
            "To use the last day instead, write “every 29th or the last day”."
        )
    if number == 30:
        return _(
            "The 30th skips February. "
            "To use the last day instead, write “every 30th or the last day”."
        )
    return _(
        "The 31st skips {months}. To use the last day instead, write “every 31st or the last day”.",
        months=listed(map(month_name, months)),
    )


def _named_days(schedule: Schedule) -> Iterator[tuple[MonthDay, frozenset[int]]]:
    """Yields each day of the month that could be missed, with the months that it should be in."""
    if isinstance(schedule.rule, CalendarRule):
        yield from _days_of_calendar(schedule.rule, schedule.bounds)
    elif isinstance(schedule.rule, Cron):
        yield from _days_of_cron(schedule.rule, schedule.bounds)


def _days_of_calendar(
    rule: CalendarRule, bounds: Bounds
) -> Iterator[tuple[MonthDay, frozenset[int]]]:
    months = bounds.months
    start = bounds.counted_from or bounds.start
    if rule.unit == "month" and start:
        # An interval such as 3 months only ever reaches some of the months.
        months &= {(start.month - 1 + n * rule.interval) % 12 + 1 for n in range(12)}
    has_last = MonthDay(-1) in rule.month_days
    for day in sorted(rule.month_days):
        # A rule that also names the last day skips no month.
        if day.kind == "feast" or (has_last and day.kind == "day"):
            continue
        if day.month:
            yield day, months & {day.month}
        else:
            yield day, months


def _days_of_cron(rule: Cron, bounds: Bounds) -> Iterator[tuple[MonthDay, frozenset[int]]]:
    for line in rule.lines:
        # A line with many dates, the last day or weekdays has other days in a short month.
        has_few_dates = len(line.month_days) < 10 and LAST not in line.month_days
        if has_few_dates and line.weekdays == ALL_WEEK:
            for number in sorted(line.month_days):
                yield MonthDay(number), line.months & bounds.months
        for nth, weekday in line.nth_weekdays:
            yield MonthDay(nth, WEEKDAYS[weekday]), line.months


def _clock_changes(schedule: Schedule, place: Place, now: datetime) -> Iterator[str]:
    """Yields a warning for each clock change in the coming year that affects the schedule."""
    rule = schedule.rule
    if rule.whole_day or schedule.waits_for_done or rule.follows_real_clock:
        return
    for change in _changes(place.zone, now.astimezone(UTC).date()):
        if change < now:
            continue
        wall = wall_of(change, place.zone)
        day = day_of_year(wall.month, wall.day)
        if isinstance(rule, Elapsed):
            spans_it = rule.start < change and next(schedule.after(change, place), None)
            if rule.minutes >= 120 and spans_it:
                yield _(
                    "It counts real time, so its times move when the clocks change on {day}.",
                    day=day,
                )
                return
        elif not rule.keeps_instant:
            warning = _skipped_or_repeated(change, day, schedule, place)
            if warning:
                yield warning


def _skipped_or_repeated(
    change: datetime, day: str, schedule: Schedule, place: Place
) -> str | None:
    """Returns a warning if the change skips or repeats one of the schedule's times."""
    zone = place.zone
    changed_from = wall_of(change - MINUTE, zone) + MINUTE
    changed_to = wall_of(change, zone)
    repeated = max(changed_from - changed_to, timedelta())
    for each in schedule.after(change - repeated - MINUTE, place):
        if each.at > change:
            break
        passes = len(instants_of(each.wall, zone))
        if passes == 0:
            return _(
                "The clocks skip {time} on {day}, so it comes at {later} that day.",
                time=clock_time(each.wall),
                day=day,
                later=clock_time(changed_to),
            )
        if passes == 2:
            return _(
                "{time} comes twice on {day}, and only the first counts.",
                time=clock_time(each.wall),
                day=day,
            )
    return None


@lru_cache(maxsize=1024)
def _changes(zone: tzinfo, today: date) -> list[datetime]:
    """Returns the instants at which the zone's clocks change, in the coming year."""

    def offset(moment: datetime) -> timedelta | None:
        return moment.astimezone(zone).utcoffset()

    def change_in_week_from(start: datetime) -> datetime:
        was = offset(start)
        minutes = range(7 * 24 * 60)
        first_changed = bisect_left(minutes, True, key=lambda n: offset(start + n * MINUTE) != was)
        return start + first_changed * MINUTE

    # zoneinfo does not list its changes, so the offsets are compared a week apart.
    midnight = datetime(today.year, today.month, today.day, tzinfo=UTC)
    weeks = [midnight + 7 * n * DAY for n in range(53)]
    changes = []
    for start, end in pairwise(weeks):
        if offset(start) != offset(end):
            changes.append(change_in_week_from(start))
    return changes
