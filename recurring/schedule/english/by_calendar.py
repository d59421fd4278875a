"""The meaning of a phrase that repeats by days, weeks, months or years."""

from dataclasses import replace
from datetime import datetime, time

from recurring.schedule import words
from recurring.schedule.english.basics import union
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.limits import Amount, as_filters, bounds_from, counted_from
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.month_day import MOVING, MonthDay, by_months, same_day_as
from recurring.schedule.phase import Here, from_first_match, in_phase_with, starting_at
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, MONDAY_TO_FRIDAY


def by_calendar(facts: Facts, here: Here, span: Amount | None, times: tuple[time, ...]) -> Schedule:
    # "Every June at 9am" is one day, and "at 9am in June" is every day.
    is_one_day = not times or (len(times) == 1 and "once_in_each" in facts)
    if (
        "days" in facts
        or (span is None and "months" in facts and not _names_weekdays(facts) and is_one_day)
        or (span and span[1] == "year" and "months" in facts and not _names_weekdays(facts))
    ):
        rule = _by_month(facts, span)
    else:
        rule = _by_week(facts, span)
    rule = replace(rule, times=times, shift=facts.one("shift") or 0)
    names_days = bool(rule.weekdays or rule.month_days)
    rule = replace(rule, offset=_offset(facts, names_days and rule.weekdays != ALL_WEEK))
    bounds = replace(bounds_from(facts, here), counted_from=counted_from(facts, here))
    if times and (stray := {each.at for each in bounds.except_slots} - set(times)):
        raise ScheduleError(f"It never comes at {min(stray):%H:%M}, so that cannot be left out.")
    today = here.place.day_of(here.origin)
    start = bounds.start or datetime.combine(today, time())
    counts_from = bounds.counted_from or start.date()

    if rule.unit == "week" and not rule.offset:
        weekdays = (rule.weekdays or {counts_from.weekday()}) & bounds.weekdays
        if not weekdays:
            raise ScheduleError(NEVER)
        rule, bounds = (
            replace(rule, weekdays=frozenset(weekdays)),
            replace(bounds, weekdays=ALL_WEEK),
        )
    elif rule.unit in ("month", "year") and not names_days:
        rule = replace(rule, month_days=frozenset([same_day_as(counts_from, rule.unit == "year")]))
    _check_per(facts, rule)
    dates = any(day.kind == "day" and not day.month for day in bounds.except_days)
    if dates and "loose_exception" in facts and 0 < len(rule.weekdays) < 5:
        raise ScheduleError("Write “except the first monday” or “except the 1st of the month”.")

    schedule = Schedule(rule, bounds)
    if bounds.counted_from and not rule.offset:
        return in_phase_with(schedule, bounds.counted_from, here)
    if bounds.start or (rule.interval > 1 and not names_days):
        schedule = starting_at(schedule, start)
    has_phase = bounds.counted_from if rule.offset else here.canonical
    if rule.interval > 1 and (rule.weekdays or rule.month_days) and not has_phase:
        schedule = from_first_match(schedule, here, keep_phase=not names_days)
    return schedule


def _offset(facts: Facts, names_days: bool) -> Amount | None:
    if (offset := facts.one("moved")) is None:
        return None
    if not names_days:
        raise ScheduleError("Say which day, as in “2 days before the 1st of every month”.")
    most = {"minute": 0, "week": 52, "month": 24, "year": 2}.get(offset[1], 366)
    if not 1 <= abs(offset[0]) <= most:
        raise ScheduleError("Before or after a day, it can move by days, up to about a year.")
    return offset[0], offset[1]


def _names_weekdays(facts: Facts) -> bool:
    return "weekdays" in facts or "workdays" in facts


def _by_week(facts: Facts, span: Amount | None) -> Calendar:
    number, unit = span or (1, "day")
    if (number, unit) in ((1, "day"), (1, "week")) and facts.all("workdays"):
        return Calendar("workday")
    if unit == "week" or (number, unit) in ((1, "day"), (1, "weekday")):
        implied = {"day": ALL_WEEK, "weekday": MONDAY_TO_FRIDAY}.get(unit, frozenset())
        return Calendar("week", number, weekdays=union(facts.all("weekdays")) or implied)
    if unit in ("month", "year") and _names_weekdays(facts):
        raise ScheduleError(f"Say which one in the {unit}, as in “the 2nd monday of every month”.")
    as_filters(facts)
    return Calendar(unit, number)


def _by_month(facts: Facts, span: Amount | None) -> Calendar:
    days = [day for each in facts.all("days") for day in each] or [MonthDay(1)]
    number, unit = span or (1, "")
    of = facts.one("of")
    if unit not in ("", "month", "year"):
        raise ScheduleError(f"Days of the month do not go with “{words.every(number, unit)}”.")
    undated = [day for day in days if not day.month]
    if undated and len(undated) < len(days):
        raise ScheduleError(
            "Give a month for every day or for none, as in “every jan 1 and jul 15”."
        )

    if undated and of in ("quarter", "year"):
        size = 3 if of == "quarter" else 12
        if unit == "month" or any(
            abs(day.nth) > {"day": 28}.get(day.kind, 4 if day.kind in words.WEEKDAYS else 18)
            for day in days
        ):
            raise ScheduleError("Name the months, as in “the last day of march and june”.")
        days = [
            day._replace(month=month + (0 if day.nth > 0 else size - 1))
            for day in days
            for month in range(1, 13, size)
        ]
        unit = "year"
    elif undated and (unit == "year" or (not unit and len(facts.peek("months") or ALL_WEEK) <= 2)):
        if "months" not in facts:
            raise ScheduleError("Say which month, as in “every year on 15 march”.")
        days = [day._replace(month=month) for month in facts.one("months") for day in days]
    elif not undated and unit != "year":
        [(months, same), *others] = by_months(days)
        first = min(months)
        # "Quarterly on the 7th of feb, may, aug, nov" says the same thing twice.
        if (
            unit == "month"
            and not others
            and len(months) * number == 12
            and months == set(range(first, 13, number))
        ):
            number, unit = 1, ""
        if unit == "month" and number > 1:
            raise ScheduleError(
                "Give the month as a start or a season, as in “every 3 months starting jan 15” or "
                "“every 2 months on the 15th only in apr-oct”."
            )
        # A season would judge the day that an offset leads to, and not the one that is named.
        is_season = not (others or "moved" in facts or MOVING in months)
        if is_season and (unit == "month" or len(months) > 2):
            facts.add("months", months)
            days = list(same)
        elif unit == "month":
            raise ScheduleError("Different days in different months repeat yearly, not monthly.")
    checked = frozenset(day.checked() for day in days)
    return Calendar("year" if days[0].month else "month", number, month_days=checked)


def _check_per(facts: Facts, rule: Calendar) -> None:
    """ "Twice a week" is only a schedule beside the days that it means."""
    if "bare_count" in facts and rule.weekdays == ALL_WEEK and rule.whole_day:
        raise ScheduleError(
            "That could be in all or each day. Write “for 3 times” or “at 8am, noon and 8pm”."
        )
    days = 1 if rule.weekdays == ALL_WEEK else len(rule.weekdays or rule.month_days) or 1
    if facts.one("per") not in (None, days * max(len(rule.times), 1)):
        raise ScheduleError(
            "Say which days or times, as in “twice a week on monday and thursday” or "
            "“every day at 8am and 8pm”."
        )
