"""Builds the schedule for a phrase that repeats by days, weeks, months or years."""

from dataclasses import replace
from datetime import datetime, time

from recurring.i18n import _
from recurring.i18n.dates import clock_time, long_date
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.english.cycles import by_cycle
from recurring.schedule.english.grammar.basics import union
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.limits import as_filters, bounds_from, counted_from, range_length
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.month_day import MOVING, MonthDay, by_months, same_day_as
from recurring.schedule.phase import Here, from_first_match, in_phase_with, starting_at
from recurring.schedule.schedule import Schedule
from recurring.schedule.weeks import EVEN_WEEKS, ODD_WEEKS
from recurring.schedule.words import ALL_WEEK, MONDAY_TO_FRIDAY, Amount

# The most that an offset can move a day by, in each unit.
_LONGEST_OFFSET = {"day": 366, "workday": 366, "weekday": 366, "week": 52, "month": 24, "year": 2}


def by_calendar(facts: Facts, here: Here, span: Amount | None, times: tuple[time, ...]) -> Schedule:
    """Returns the schedule that comes at `times` on the days that the facts name.

    `span` is the phrase's interval, if it gave one in days or longer units.
    """
    names_its_period = bool(span) or "of" in facts
    rule = _days_of(facts, span, times)
    names_days = bool(rule.weekdays or rule.month_days)
    shift = facts.one("shift") or 0
    offset = _offset(facts, has_day_to_move=names_days and rule.weekdays != ALL_WEEK)
    rule = replace(rule, times=times, shift=shift, offset=offset)
    bounds = replace(bounds_from(facts, here), counted_from=counted_from(facts, here))
    _check_excepted_times(bounds, times)

    # A rule that names no day, such as "every 2 weeks", uses the day that it counts from.
    today = here.place.day_of(here.origin)
    start = bounds.start or datetime.combine(today, time())
    counts_from = bounds.counted_from or start.date()
    if rule.unit == "week" and not rule.offset:
        weekdays = rule.weekdays or frozenset([counts_from.weekday()])
        # Remove excepted weekdays from the rule itself, so that equivalent phrases have the same
        # canonical text.
        weekdays &= bounds.weekdays
        if not weekdays:
            raise NeverHappens
        rule = replace(rule, weekdays=weekdays)
        bounds = replace(bounds, weekdays=ALL_WEEK)
    elif rule.unit in ("month", "year") and not names_days:
        day = same_day_as(counts_from, yearly=rule.unit == "year")
        rule = replace(rule, month_days=frozenset([day]))
    _check_number_of_times(facts, rule)
    if not names_its_period:
        _check_nth_weekday(rule, bounds)
    _check_excepted_ordinal(facts, rule, bounds)

    schedule = Schedule(rule, bounds, range=range_length(facts))
    if bounds.counted_from and not rule.offset:
        return in_phase_with(schedule, bounds.counted_from, here)
    if bounds.start or (rule.interval > 1 and not names_days):
        schedule = starting_at(schedule, start)
    has_phase = bounds.counted_from is not None if rule.offset else here.canonical
    if rule.interval > 1 and (rule.weekdays or rule.month_days) and not has_phase:
        schedule = from_first_match(schedule, here, keep_phase=not names_days)
    return schedule


def _days_of(facts: Facts, span: Amount | None, times: tuple[time, ...]) -> CalendarRule:
    """Returns the rule for the phrase's days, with no times, offset or shift."""
    if "cycle" in facts:
        return by_cycle(facts, span)
    if "weeks" in facts and "days" not in facts:
        return _by_week(facts, _span_in_numbered_weeks(facts, span))
    if _is_by_month(facts, span, times):
        return _by_month(facts, span)
    return _by_week(facts, span)


def _span_in_numbered_weeks(facts: Facts, span: Amount | None) -> Amount:
    """Returns the interval within a phrase's numbered weeks. A week with no day is its Monday."""
    # "Every other Tuesday in even weeks" says the same thing twice.
    is_said_twice = span == (2, "week") and facts.peek("weeks") in (EVEN_WEEKS, ODD_WEEKS)
    if span in (None, (1, "week"), (1, "year")) or is_said_twice:
        if not _names_weekdays(facts):
            facts.add("weekdays", frozenset([0]))
        return 1, "week"
    if span is None or span[1] in ("week", "month", "year"):
        raise ScheduleError(
            _("Numbered weeks go with days of the week, as in “every tuesday in even weeks”.")
        )
    return span


def _is_by_month(facts: Facts, span: Amount | None, times: tuple[time, ...]) -> bool:
    """Returns whether the phrase picks days out of months, rather than out of weeks."""
    if "days" in facts:
        return True
    if "months" not in facts or _names_weekdays(facts):
        return False
    if span:
        return span[1] == "year"
    # "Every June" and "every June at 9am" are one day, but "at 9am in June" is every day.
    return not times or (len(times) == 1 and "once_in_each" in facts)


def _offset(facts: Facts, has_day_to_move: bool) -> Amount | None:
    """Takes the "2 days before" of a phrase, and returns it as a signed amount."""
    offset: Amount | None = facts.one("moved")
    if offset is None:
        return None
    if not has_day_to_move:
        raise ScheduleError(_("Say which day, as in “2 days before the 1st of every month”."))
    count, unit = offset
    if unit == "minute" or not 1 <= abs(count) <= _LONGEST_OFFSET[unit]:
        raise ScheduleError(
            _(
                "Count in days before or after, up to about a year, as in "
                "“2 days before the 1st of every month”."
            )
        )
    return offset


def _names_weekdays(facts: Facts) -> bool:
    return "weekdays" in facts or "workdays" in facts


def _by_week(facts: Facts, span: Amount | None) -> CalendarRule:
    """Returns the rule of a phrase that names days of the week, or no days at all."""
    span = span or (1, "day")
    number, unit = span
    if span in ((1, "day"), (1, "week")) and facts.all("workdays"):
        return CalendarRule("workday")
    if unit == "week" or span in ((1, "day"), (1, "weekday")):
        implied = {"day": ALL_WEEK, "weekday": MONDAY_TO_FRIDAY}.get(unit, frozenset())
        named = union(facts.all("weekdays"))
        return CalendarRule("week", number, weekdays=named or implied)
    if unit in ("month", "year") and _names_weekdays(facts):
        raise ScheduleError(_("Say which one you mean, as in “the 2nd monday of every month”."))
    as_filters(facts)
    return CalendarRule(unit, number)


def _by_month(facts: Facts, span: Amount | None) -> CalendarRule:
    """Returns the rule of a phrase that names days of the month or of the year."""
    days = [day for listed in facts.all("days") for day in listed]
    if not days:
        days = [MonthDay(1)]
    # The unit is empty if the phrase gave no interval.
    number, unit = span or (1, "")
    period = facts.one("of")
    if unit not in ("", "month", "year"):
        raise ScheduleError(
            _("A day of the month repeats by months or years, as in “every 2 months on the 15th”.")
        )
    with_month = [day for day in days if day.month]
    if 0 < len(with_month) < len(days):
        raise ScheduleError(
            _("Give each day its month, as in “every jan 1 and jul 15”, or leave out the months.")
        )

    if with_month:
        if unit != "year":
            number, days = _without_yearly_interval(facts, days, number, unit)
    elif period in ("quarter", "year"):
        days = _within_each(period, days, unit)
    elif unit == "year" or (not unit and _names_one_or_two_months(facts)):
        if "months" not in facts:
            raise ScheduleError(_("Say which month, as in “every year on 15 march”."))
        days = [day._replace(month=month) for month in facts.one("months") for day in days]
    month_days = frozenset(day.checked() for day in days)
    return CalendarRule("year" if days[0].month else "month", number, month_days=month_days)


def _names_one_or_two_months(facts: Facts) -> bool:
    """Returns whether its months are few enough to be part of the dates, and not a season."""
    return "months" in facts and len(facts.peek("months")) <= 2


def _within_each(period: str, days: list[MonthDay], unit: str) -> list[MonthDay]:
    """Returns days "of the quarter" or "of the year" as days of its first or last month."""
    if unit == "month" or not all(map(_is_in_every_month, days)):
        raise ScheduleError(_("Name the months, as in “the last day of march and june”."))
    length = 3 if period == "quarter" else 12
    dated = []
    for day in days:
        for first_month in range(1, 13, length):
            last_month = first_month + length - 1
            dated.append(day._replace(month=first_month if day.nth > 0 else last_month))
    return dated


def _is_in_every_month(day: MonthDay) -> bool:
    if day.kind == "day":
        return abs(day.nth) <= 28
    if day.kind in words.WEEKDAYS:
        return abs(day.nth) <= 4
    return abs(day.nth) <= 18


def _without_yearly_interval(
    facts: Facts, days: list[MonthDay], number: int, unit: str
) -> tuple[int, list[MonthDay]]:
    """Returns the interval and the days, for days with months and a monthly interval or none.

    The same days in several months become a monthly rule, and the months its season.
    """
    [(months, shared_days), *other_groups] = by_months(days)
    is_monthly = unit == "month"
    # "Quarterly on the 7th of feb, may, aug, nov" says the same thing twice.
    is_evenly_spaced = len(months) * number == 12 and months == set(range(min(months), 13, number))
    if is_monthly and is_evenly_spaced and not other_groups:
        number = 1
        is_monthly = False
    if is_monthly and number > 1:
        raise ScheduleError(
            _(
                "Say when it starts or which months it’s in, as in "
                "“every 3 months starting jan 15” or “every 2 months on the 15th only in apr-oct”."
            )
        )
    # Months cannot become a season if there is an offset, because a season applies to the day after
    # the offset and not to the day that was named.
    can_be_season = not (other_groups or "moved" in facts or MOVING in months)
    if can_be_season and (is_monthly or len(months) > 2):
        facts.add("months", months)
        return number, list(shared_days)
    if is_monthly:
        raise ScheduleError(
            _(
                "Different days in different months can only repeat yearly, as in "
                "“every jan 1 and jul 15”."
            )
        )
    return number, days


def _check_excepted_times(bounds: Bounds, times: tuple[time, ...]) -> None:
    """Refuses an exception for a time at which the rule never comes."""
    stray = {slot.at for slot in bounds.except_slots} - set(times)
    if times and stray:
        at = clock_time(min(stray))
        raise ScheduleError(
            _("It never comes at {time}, so there is nothing to skip then.", time=at)
        )


def _check_excepted_ordinal(facts: Facts, rule: CalendarRule, bounds: Bounds) -> None:
    """Refuses "every monday except the first", which could mean the first Monday or the 1st."""
    excepts_a_date = any(day.kind == "day" and not day.month for day in bounds.except_days)
    if excepts_a_date and "loose_exception" in facts and 0 < len(rule.weekdays) < 5:
        raise ScheduleError(
            _(
                "That could be a day of the week or a date. "
                "Write it like “except the first monday” or “except the 1st of the month”."
            )
        )


def _check_nth_weekday(rule: CalendarRule, bounds: Bounds) -> None:
    """Refuses "every fourth Monday" that starts on another Monday, since it may mean 4 weeks."""
    if rule.unit != "month" or len(rule.month_days) != 1 or rule.offset or not bounds.start:
        return
    [day] = rule.month_days
    start = bounds.start
    is_another = day.kind == words.WEEKDAYS[start.weekday()] and (start.day + 6) // 7 != day.nth
    # A start on the 1st may be just the month's, as in "starting in June".
    if is_another and day.nth > 1 and start.day > 1:
        raise ScheduleError(
            _(
                "That starts on {date}, which is in a different week of the month. "
                "Write it like “every 4 weeks on monday” or “the 4th monday of every month”.",
                date=long_date(start),
            )
        )


def _check_number_of_times(facts: Facts, rule: CalendarRule) -> None:
    """Refuses "twice a week" unless the phrase also names that many days or times."""
    if "bare_count" in facts and rule.weekdays == ALL_WEEK and rule.whole_day:
        raise ScheduleError(
            _(
                "That could be the total, or the number each day. "
                "Write it like “for 3 times” or “at 8am, noon and 8pm”."
            )
        )
    stated = facts.one("per")
    if stated is None:
        return
    # A rule for every day is counted by the day, as in "twice a day".
    days = 1
    if rule.weekdays != ALL_WEEK:
        days = max(len(rule.weekdays or rule.month_days), 1)
    if stated != days * max(len(rule.times), 1):
        raise ScheduleError(
            _(
                "Say which days or times, as in “twice a week on monday and thursday” or "
                "“every day at 8am and 8pm”."
            )
        )
