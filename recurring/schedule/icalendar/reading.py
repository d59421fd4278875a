"""Reading an RFC 5545 rule: RRULE, with its DTSTART and EXDATE if it has them."""

import re
from dataclasses import replace
from datetime import date, datetime, time

from recurring.schedule.bounds import COUNT_LIMIT, END_OF_DAY, Bounds
from recurring.schedule.clock_changes import resolve
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.icalendar.as_english import in_english
from recurring.schedule.icalendar.parts import EXAMPLE, Parts, Stamp, read_lines, read_stamp
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT, Elapsed, with_offset
from recurring.schedule.kinds.rrule import UNITS, Rrule
from recurring.schedule.kinds.rule import INTERVAL_LIMIT
from recurring.schedule.phase import Here, from_first_to_come
from recurring.schedule.place import Place, zone_named
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, ALL_YEAR

_MINUTES_IN = {"MINUTELY": 1, "HOURLY": 60}


def is_icalendar(text: str) -> bool:
    return bool(re.match(r"(RRULE|DTSTART|EXDATE)[:;]|\S*\bFREQ=", text, re.IGNORECASE))


def read_icalendar(text: str, here: Here) -> Schedule:
    parts, start, excepted, zone = read_lines(text)
    if zone := zone or (start and start.zone):
        here = here._replace(place=here.place._replace(zone=zone_named(zone)))
        zone = here.place.zone.key
    freq = parts.left.pop("FREQ", "")
    if freq not in UNITS | _MINUTES_IN:
        raise ScheduleError(
            f"FREQ must be one of {', '.join(_MINUTES_IN | UNITS)}, as in {EXAMPLE}."
        )
    first = start or Stamp(datetime.combine(here.place.day_of(here.origin), time()), False, None)
    until = read_stamp(parts.left.pop("UNTIL"), None) if "UNTIL" in parts.left else None
    bounds = Bounds(
        start=first.wall,
        until=until
        and (
            until.seen_from(here.place) if until.timed else datetime.combine(until.wall, END_OF_DAY)
        ),
        count=parts.number("COUNT", COUNT_LIMIT),
        except_dates=frozenset(each.seen_from(here.place).date() for each in excepted),
    )
    if parts.numbers("BYSECOND", 0, 60) not in ((), (0,)):
        raise ScheduleError("Times are to the minute, so BYSECOND can only be 0.")
    if freq in _MINUTES_IN and not parts.left.keys() & {"BYHOUR", "BYMINUTE"}:
        schedule = _elapsed(freq, parts, bounds, here)
    else:
        schedule = _by_day(freq, parts, bounds, first, here, has_start=start is not None)
    if parts.left:
        raise ScheduleError(f"“{next(iter(parts.left))}” is not understood in a {freq} rule.")
    rule = schedule.rule
    if any(each.timed for each in excepted) and (
        not isinstance(rule, Rrule) or len(rule.times) > 1
    ):
        raise ScheduleError("For a rule with several times a day, EXDATE must be whole dates.")

    if bounds.count and not start:
        schedule = from_first_to_come(schedule, here)
    if bounds.count and excepted:
        schedule = _counting_excepted(schedule, here.place)
    return replace(schedule if here.canonical else in_english(schedule, here), zone=zone)


def _elapsed(freq: str, parts: Parts, bounds: Bounds, here: Here) -> Schedule:
    unit = _MINUTES_IN[freq]
    minutes = unit * (parts.number("INTERVAL", MINUTES_LIMIT // unit) or 1)
    weekdays = parts.weekdays("BYDAY")
    if any(nth for nth, _ in weekdays):
        raise ScheduleError("Numbered days, such as 2FR, need FREQ=MONTHLY or YEARLY.")
    parts.weekdays("WKST")
    assert bounds.start
    start = with_offset(resolve(bounds.start, here.place.zone), here.place)
    bounds = replace(
        bounds,
        start=None,
        months=frozenset(parts.numbers("BYMONTH", 1, 12)) or ALL_YEAR,
        weekdays=frozenset(day for _, day in weekdays) or ALL_WEEK,
    )
    return Schedule(Elapsed(minutes, start), bounds)


def _by_day(
    freq: str, parts: Parts, bounds: Bounds, first: Stamp, here: Here, has_start: bool
) -> Schedule:
    interval = parts.number("INTERVAL", INTERVAL_LIMIT) or 1
    times = _times(freq, interval, parts, first)
    rule = Rrule(
        freq=freq if freq in UNITS else "DAILY",
        interval=interval if freq in UNITS else 1,
        months=parts.numbers("BYMONTH", 1, 12),
        week_numbers=parts.numbers("BYWEEKNO", -53, 53) if freq == "YEARLY" else (),
        year_days=parts.numbers("BYYEARDAY", -366, 366),
        month_days=parts.numbers("BYMONTHDAY", -31, 31),
        weekdays=parts.weekdays("BYDAY"),
        positions=parts.numbers("BYSETPOS", -366, 366) if len(times) <= 1 and freq in UNITS else (),
        week_start=next((day for _, day in parts.weekdays("WKST")), 0),
        times=times,
    )
    most = (
        0
        if rule.freq in ("DAILY", "WEEKLY")
        else 5
        if rule.freq == "MONTHLY" or rule.months
        else 53
    )
    if any(abs(nth) > most for nth, _ in rule.weekdays):
        raise ScheduleError(f"BYDAY has a numbered day that a {freq} rule cannot have.")
    if not (rule.year_days or rule.month_days or rule.weekdays):
        rule = _on_start_day(rule, first.wall)
    elif not has_start and rule.interval > 1:
        # As in English, it counts from its first match to come.
        probe = from_first_to_come(Schedule(replace(rule, interval=1), bounds), here)
        bounds = replace(bounds, start=probe.bounds.start)
    if rule.whole_day:
        bounds = replace(bounds, until=bounds.until and datetime.combine(bounds.until, END_OF_DAY))
    return Schedule(rule, bounds)


def _times(freq: str, interval: int, parts: Parts, first: Stamp) -> tuple[time, ...]:
    hours, minutes = parts.numbers("BYHOUR", 0, 23), parts.numbers("BYMINUTE", 0, 59)
    if freq in UNITS:
        if not (hours or minutes or first.timed):
            return ()
        hours = hours or (first.wall.hour,)
    elif (24 if freq == "HOURLY" else 60) % interval:
        raise ScheduleError(f"With BYHOUR or BYMINUTE, INTERVAL={interval} must divide evenly.")
    elif freq == "HOURLY":
        hours = tuple(h for h in hours or range(24) if (h - first.wall.hour) % interval == 0)
    else:
        hours = hours or tuple(range(24))
        minutes = tuple(m for m in minutes or range(60) if (m - first.wall.minute) % interval == 0)
    if not hours or (freq == "MINUTELY" and not minutes):
        raise ScheduleError(NEVER)
    return tuple(time(hour, minute) for hour in hours for minute in minutes or (first.wall.minute,))


def _on_start_day(rule: Rrule, start: date) -> Rrule:
    if rule.freq == "WEEKLY" or rule.week_numbers:
        return replace(rule, weekdays=((0, start.weekday()),))
    if rule.freq == "YEARLY":
        rule = replace(rule, months=rule.months or (start.month,))
    return rule if rule.freq == "DAILY" else replace(rule, month_days=(start.day,))


def _counting_excepted(schedule: Schedule, place: Place) -> Schedule:
    """In iCalendar an excepted date still uses up one of the COUNT."""
    whole = replace(schedule, bounds=replace(schedule.bounds, except_dates=frozenset()))
    counted = list(whole.all(place))
    if not counted:
        raise ScheduleError(NEVER)
    last = counted[-1].wall
    until = datetime.combine(last, END_OF_DAY) if schedule.rule.whole_day else last
    return replace(schedule, bounds=replace(schedule.bounds, count=None, until=until))
