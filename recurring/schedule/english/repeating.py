"""The meaning of a phrase that repeats."""

from dataclasses import replace
from datetime import datetime, time

from recurring.schedule import words
from recurring.schedule.clock_changes import resolve
from recurring.schedule.english.basics import union
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.limits import bounds_from, checked_amount
from recurring.schedule.english.times import merged, time_meant, times_meant
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.elapsed import Elapsed, with_offset
from recurring.schedule.month_day import MonthDay, by_months, same_day_as
from recurring.schedule.phase import Here, from_first_match, starting_at
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, MONDAY_TO_FRIDAY

Amount = tuple[int, str]


def repeating(facts: Facts, here: Here) -> Schedule:
    amounts = [checked_amount(each) for each in facts.all("interval")]
    minutes = Facts(("interval", each[0]) for each in amounts if each[1] == "minute").one(
        "interval"
    )
    span = Facts(("interval", each) for each in amounts if each[1] != "minute").one("interval")
    if facts.all("done"):
        return _after_done(facts, here, span, minutes)
    if minutes and "window" not in facts:
        if span not in (None, (1, "day")):
            raise ScheduleError(
                "Say which hours of those days, as in “every 2 hours from 9am to 5pm”."
            )
        return _elapsed(facts, here, minutes)
    times = _window(facts, minutes, span) if minutes else _times_of_day(facts)
    return _calendar(facts, here, span, times)


def _times_of_day(facts: Facts) -> tuple[time, ...]:
    """In "every day starting tomorrow at 9", the start's time is every day's."""
    lists = facts.all("times")
    for name in ("start", "until"):
        has_clock = any(said.hour is not None for saids in lists for said in saids)
        edge = facts.peek(name)
        if edge and edge.times and not has_clock and (edge.date or name == "start"):
            lists.append(facts.one(name).times)
            if edge.date:
                facts.add(name, edge._replace(times=[]))
    return times_meant(merged(lists))


def _window(facts: Facts, step: int, span: Amount | None) -> tuple[time, ...]:
    first, last = (each.hour * 60 + each.minute for each in map(time_meant, facts.one("window")))
    if last == 0:
        last = 24 * 60 - 1
    if last < first:
        some_days = any(name in facts for name in ("weekdays", "workdays", "days", "only"))
        if some_days or span not in (None, (1, "day")):
            raise ScheduleError(
                "Hours that run past midnight can only be every day. Make two tasks."
            )
        last += 24 * 60
    return tuple(sorted(time(*divmod(n % (24 * 60), 60)) for n in range(first, last + 1, step)))


def _as_filters(facts: Facts) -> None:
    """For a rule that does not name days, "on weekdays" only leaves days out."""
    if named := facts.all("weekdays"):
        facts.add("only", union(named))
    if facts.all("workdays"):
        facts.add("only", MONDAY_TO_FRIDAY)
        facts.add("except_holidays", True)


def _elapsed(facts: Facts, here: Here, minutes: int) -> Schedule:
    _as_filters(facts)
    edge, midnight = facts.peek("start"), datetime.combine(here.place.day_of(here.origin), time())
    bounds = bounds_from(facts, here)
    start = bounds.start or midnight
    if not (edge and edge.times):
        past, saids = facts.one("past") or [], merged(facts.all("times"))
        if len(past) + len(saids) > 1 or any(minute > 59 for minute in past):
            raise ScheduleError(
                "An interval has one starting time, as in “every 6 hours from 9am”."
            )
        if past or saids:
            start = datetime.combine(start, time(0, past[0]) if past else time_meant(saids[0]))
    offset = facts.one("offset")
    exact = edge and edge.date and edge.date(here, midnight.date()).instant
    instant = with_offset(resolve(start, here.place.zone), here.place)
    instant = exact or (start.replace(tzinfo=offset) if offset else instant)
    return Schedule(Elapsed(minutes, instant), replace(bounds, start=None))


def _after_done(facts: Facts, here: Here, span: Amount | None, minutes: int | None) -> Schedule:
    if "days" in facts or (span and minutes):
        raise ScheduleError("After completion takes one interval, as in “3 days after done”.")
    if not (span or minutes):
        if not any(name in facts for name in ("weekdays", "workdays", "times")):
            raise ScheduleError("Say how long after, as in “3 days after done”.")
        span = (1, "workday") if facts.all("workdays") else (1, "day")
    _as_filters(facts)
    times = () if minutes else _times_of_day(facts)
    if len(times) > 1:
        raise ScheduleError("After completion takes one time of day, as in “every! 3 days at 9am”.")
    bounds = bounds_from(facts, here)
    now = with_offset(here.origin, here.place).replace(tzinfo=None)
    start = bounds.start or (now if minutes else datetime.combine(now, time()))
    rule = AfterDone(*(span or (minutes or 0, "minute")), times[0] if times else None)
    return Schedule(rule, replace(bounds, start=start))


def _calendar(facts: Facts, here: Here, span: Amount | None, times: tuple[time, ...]) -> Schedule:
    if (
        "days" in facts
        or (span is None and "months" in facts and not _names_weekdays(facts) and not times)
        or (span and span[1] == "year" and "months" in facts and not _names_weekdays(facts))
    ):
        rule = _by_month(facts, span)
    else:
        rule = _by_week(facts, span)
    rule = replace(rule, times=times, shift=facts.one("shift") or 0)
    bounds = bounds_from(facts, here)
    names_days = bool(rule.weekdays or rule.month_days)
    start = bounds.start or datetime.combine(here.place.day_of(here.origin), time())

    if rule.unit == "week":
        weekdays = (rule.weekdays or {start.weekday()}) & bounds.weekdays
        if not weekdays:
            raise ScheduleError(NEVER)
        rule, bounds = (
            replace(rule, weekdays=frozenset(weekdays)),
            replace(bounds, weekdays=ALL_WEEK),
        )
    elif rule.unit in ("month", "year") and not names_days:
        rule = replace(rule, month_days=frozenset([same_day_as(start, rule.unit == "year")]))
    _check_per(facts, rule)

    schedule = Schedule(rule, bounds)
    if bounds.start or (rule.interval > 1 and not names_days):
        schedule = starting_at(schedule, start)
    if rule.interval > 1 and (rule.weekdays or rule.month_days) and not here.canonical:
        schedule = from_first_match(schedule, here, keep_phase=not names_days)
    return schedule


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
    _as_filters(facts)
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
        if not others and (unit == "month" or len(months) > 2):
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
