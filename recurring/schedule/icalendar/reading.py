"""Reading an RFC 5545 rule: RRULE, with its DTSTART and EXDATE if it has them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time

from recurring.i18n import _
from recurring.schedule.bounds import COUNT_LIMIT, END_OF_DAY, Bounds
from recurring.schedule.clock_changes import resolve
from recurring.schedule.errors import NeverHappens, ScheduleError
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
    """Returns the schedule that the text means, as a calendar rule if English can say it."""
    parts, start, excepted, zone = read_lines(text)
    if start and not zone:
        zone = start.zone
    if zone:
        here = here._replace(place=here.place._replace(zone=zone_named(zone)))
        zone = here.place.zone.key
    freq = parts.left.pop("FREQ", "")
    if freq not in UNITS | _MINUTES_IN:
        raise ScheduleError(
            _(
                "FREQ must be one of {values}, as in {example}.",
                values=", ".join(_MINUTES_IN | UNITS),
                example=EXAMPLE,
            )
        )
    midnight = datetime.combine(here.place.day_of(here.origin), time())
    first = start or Stamp(midnight, timed=False, zone=None)
    bounds = Bounds(
        start=first.wall,
        until=_until(parts, here.place),
        count=parts.number("COUNT", COUNT_LIMIT),
        except_dates=frozenset(each.seen_from(here.place).date() for each in excepted),
    )
    if parts.numbers("BYSECOND", 0, 60) not in ((), (0,)):
        raise ScheduleError(_("Times are to the minute, so BYSECOND can only be 0."))

    names_times = "BYHOUR" in parts.left or "BYMINUTE" in parts.left
    if freq in _MINUTES_IN and not names_times:
        schedule = _elapsed(freq, parts, bounds, here)
    else:
        schedule = _by_day(freq, parts, bounds, first, here, has_start=start is not None)
    if parts.left:
        raise ScheduleError(
            _(
                "“{part}” is not understood in a {freq} rule.",
                part=next(iter(parts.left)),
                freq=freq,
            )
        )
    # An EXDATE is stored as its whole day, which is right only if that day has one occurrence.
    is_once_a_day = isinstance(schedule.rule, Rrule) and len(schedule.rule.times) <= 1
    if not is_once_a_day and any(each.timed for each in excepted):
        raise ScheduleError(_("For a rule with several times a day, EXDATE must be whole dates."))

    if bounds.count and not start:
        schedule = from_first_to_come(schedule, here)
    if bounds.count and excepted:
        schedule = _with_count_as_end(schedule, here.place)
    if not here.canonical:
        schedule = in_english(schedule, here)
    return replace(schedule, zone=zone)


def _until(parts: Parts, place: Place) -> datetime | None:
    """Takes UNTIL, and returns it as a local time. A date includes the whole of its day."""
    if "UNTIL" not in parts.left:
        return None
    until = read_stamp(parts.left.pop("UNTIL"), tzid=None)
    if until.timed:
        return until.seen_from(place)
    return datetime.combine(until.wall, END_OF_DAY)


def _elapsed(freq: str, parts: Parts, bounds: Bounds, here: Here) -> Schedule:
    """Returns the schedule of an hourly or minutely rule that names no hours or minutes."""
    unit = _MINUTES_IN[freq]
    minutes = unit * (parts.number("INTERVAL", MINUTES_LIMIT // unit) or 1)
    weekdays = parts.weekdays("BYDAY")
    if any(nth for nth, _day in weekdays):
        raise ScheduleError(_("Numbered days, such as 2FR, need FREQ=MONTHLY or YEARLY."))
    # WKST has no effect here, but it is valid, so consume it to avoid an error.
    parts.weekdays("WKST")
    assert bounds.start
    start = with_offset(resolve(bounds.start, here.place.zone), here.place)
    bounds = replace(
        bounds,
        start=None,
        months=frozenset(parts.numbers("BYMONTH", 1, 12)) or ALL_YEAR,
        weekdays=frozenset(day for _nth, day in weekdays) or ALL_WEEK,
    )
    return Schedule(Elapsed(minutes, start), bounds)


def _by_day(
    freq: str, parts: Parts, bounds: Bounds, first: Stamp, here: Here, has_start: bool
) -> Schedule:
    """Returns the schedule of a rule that picks days, and has the same times on each."""
    interval = parts.number("INTERVAL", INTERVAL_LIMIT) or 1
    times = _times(freq, interval, parts, first)
    # A part that does not apply to this rule stays in `parts.left`, and the caller rejects it.
    takes_positions = freq in UNITS and len(times) <= 1
    rule = Rrule(
        freq=freq,
        interval=interval,
        months=parts.numbers("BYMONTH", 1, 12),
        week_numbers=parts.numbers("BYWEEKNO", -53, 53) if freq == "YEARLY" else (),
        year_days=parts.numbers("BYYEARDAY", -366, 366),
        month_days=parts.numbers("BYMONTHDAY", -31, 31),
        weekdays=parts.weekdays("BYDAY"),
        positions=parts.numbers("BYSETPOS", -366, 366) if takes_positions else (),
        week_start=next((day for _nth, day in parts.weekdays("WKST")), 0),
        times=times,
    )
    if freq in _MINUTES_IN:
        # Its interval has gone into `times`, which come every day.
        rule = replace(rule, freq="DAILY", interval=1)
    if any(abs(nth) > _weeks_counted(rule) for nth, _day in rule.weekdays):
        raise ScheduleError(
            _("BYDAY has a numbered day that a {freq} rule cannot have.", freq=freq)
        )
    if not (rule.year_days or rule.month_days or rule.weekdays):
        rule = _on_start_day(rule, first.wall)
    elif not has_start and rule.interval > 1:
        # As in English, the interval counts from the first match to come.
        probe = from_first_to_come(Schedule(replace(rule, interval=1), bounds), here)
        bounds = replace(bounds, start=probe.bounds.start)
    if rule.whole_day and bounds.until:
        bounds = replace(bounds, until=datetime.combine(bounds.until, END_OF_DAY))
    return Schedule(rule, bounds)


def _weeks_counted(rule: Rrule) -> int:
    """Returns the highest number that a day in the rule's BYDAY can have, as the 2 in 2FR."""
    if rule.freq in ("DAILY", "WEEKLY"):
        return 0
    if rule.freq == "MONTHLY" or rule.months:
        return 5
    return 53


def _times(freq: str, interval: int, parts: Parts, first: Stamp) -> tuple[time, ...]:
    """Takes BYHOUR and BYMINUTE, and returns the rule's times of day, or none for whole days."""
    hours = parts.numbers("BYHOUR", 0, 23)
    minutes = parts.numbers("BYMINUTE", 0, 59)
    start = first.wall
    if freq in UNITS:
        if not (hours or minutes or first.timed):
            return ()
        return _each_time(hours or [start.hour], minutes or [start.minute])

    # The times are the same every day only if the interval divides the day, or the hour.
    cycle = 24 if freq == "HOURLY" else 60
    if cycle % interval:
        raise ScheduleError(
            _(
                "With BYHOUR or BYMINUTE, INTERVAL={interval} must divide evenly into {whole}.",
                interval=interval,
                whole=cycle,
            )
        )
    if freq == "HOURLY":
        in_step = [hour for hour in hours or range(24) if (hour - start.hour) % interval == 0]
        times = _each_time(in_step, minutes or [start.minute])
    else:
        in_step = [each for each in minutes or range(60) if (each - start.minute) % interval == 0]
        times = _each_time(hours or range(24), in_step)
    if not times:
        raise NeverHappens
    return times


def _each_time(hours: Sequence[int], minutes: Sequence[int]) -> tuple[time, ...]:
    return tuple(time(hour, minute) for hour in hours for minute in minutes)


def _on_start_day(rule: Rrule, start: date) -> Rrule:
    """Returns a rule that names no day, with the day that RFC 5545 takes from its start."""
    if rule.freq == "WEEKLY" or rule.week_numbers:
        return replace(rule, weekdays=((0, start.weekday()),))
    if rule.freq == "DAILY":
        return rule
    if rule.freq == "YEARLY" and not rule.months:
        rule = replace(rule, months=(start.month,))
    return replace(rule, month_days=(start.day,))


def _with_count_as_end(schedule: Schedule, place: Place) -> Schedule:
    """Returns the schedule with an end date in place of its count.

    In iCalendar an excepted date still uses up one of the COUNT, but in our counts it does not.
    """
    whole = replace(schedule, bounds=replace(schedule.bounds, except_dates=frozenset()))
    counted = list(whole.all(place))
    if not counted:
        raise NeverHappens
    last = counted[-1].wall
    until = datetime.combine(last, END_OF_DAY) if schedule.rule.whole_day else last
    return replace(schedule, bounds=replace(schedule.bounds, count=None, until=until))
