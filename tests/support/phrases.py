"""Hypothesis strategies for schedules of every kind, as a person might type them."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from hypothesis import assume
from hypothesis import strategies as st

from recurring.schedule import Place, ScheduleError, read
from recurring.schedule.words import MONTHS, WEEKDAYS, ordinal
from tests.support.schedules import AWKWARD_ZONES


def pick(*choices):
    return st.sampled_from(choices)


def some(items, joint=" and ", most=3):
    return st.lists(items, min_size=1, max_size=most, unique=True).map(joint.join)


def said(template, *parts):
    return st.builds(template.format, *parts)


def perhaps(part):
    return st.one_of(st.just(""), st.just(""), part.map(" {}".format))


numbers = pick(1, 1, 2, 3, 5, 12)
weekdays, months = some(pick(*WEEKDAYS)), pick(*MONTHS)
dates = st.dates(date(2025, 1, 1), date(2028, 12, 31))
clock = pick("00:00", "00:30", "01:30", "02:00", "02:30", "03:00", "09:00", "19:45", "23:30")
at = perhaps(said("at {}", some(clock)))
month_day = st.one_of(
    pick(1, 15, 28, 29, 30, 31, -1, -2).map(lambda n: f"the {ordinal(n)} day"),
    pick(29, 30, 31).map(lambda n: f"the {ordinal(n)} or the last day"),
    said("the {} {}", pick(1, 2, 5, -1, -2).map(ordinal), pick(*WEEKDAYS, "workday", "weekday")),
)
shift = perhaps(pick("or the workday before", "or the workday after"))
bounds = said(
    "{}{}{}{}{}",
    perhaps(
        pick("in apr-oct", "in nov-feb", "except in march", "except sunday", "except holidays")
    ),
    perhaps(pick("except 24 dec to 2 jan", "except from 2026-06-01 to 2026-09-15")),
    perhaps(said("starting {}", dates)),
    perhaps(said("until {}", dates)),
    perhaps(said("for {} times", numbers)),
)
named_days = st.one_of(
    said("every {} weeks on {}", numbers, weekdays),
    said("every {} years on {}", numbers, pick("easter", "good friday", "pentecost", "christmas")),
    said("every {} months on {}", numbers, some(month_day)),
    said("every {} years on {}", numbers, some(said("{} of {}", month_day, months), most=2)),
)
calendar = named_days | said(
    "every {} {}", numbers, pick("days", "weeks", "months", "years", "workdays", "weekdays")
)
offset = said(
    "{} {} {}", numbers, pick("days", "workdays", "weeks", "months"), pick("before", "after")
)
by_controls = st.one_of(
    said("{} {}{}{}{}", offset, named_days, shift, at, bounds),
    said("{}{}{}{}", calendar, shift, at, bounds),
    said("every {} {}{}", pick(1, 7, 45, 90), pick("minutes", "hours"), bounds),
    said("every {} minutes from 00:30 to {} on {}", pick(20, 60), pick("03:30", "17:00"), weekdays),
    said("on {}{}", dates, perhaps(said("at {}", clock))),
    said("{} {} after done{}", numbers, pick("hours", "days", "workdays", "months"), bounds),
)
cron = said(
    "{} {} {} {} {}{}",
    pick("0", "30", "*/20", "15,45"),
    pick("*", "2", "0-3", "*/6"),
    pick("*", "*", "1,15", "L", "*/2", "LW", "1W,L-3"),
    pick("*", "*", "3,10,11"),
    pick("*", "*", "0", "1-5", "5#2"),
    bounds,
)
rrule_parts = said(
    "FREQ={};INTERVAL={}{}{}",
    pick("DAILY", "WEEKLY", "MONTHLY", "YEARLY"),
    pick(1, 1, 2, 3),
    pick(
        *("", ";BYDAY=MO", ";BYDAY=SU,TU;WKST=SU", ";BYDAY=TU,SA;WKST=SU", ";BYDAY=SU;WKST=TH"),
        *(";BYMONTHDAY=31", ";BYMONTHDAY=1,-1", ";BYMONTHDAY=13;BYDAY=FR", ";BYMONTH=2,8"),
        *(";BYDAY=-1FR", ";BYDAY=2MO;BYMONTH=3,11", ";BYWEEKNO=1,53;BYDAY=MO", ";BYYEARDAY=-1,60"),
        *(";BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1,-2", ";BYMONTHDAY=28,29,30;BYSETPOS=-1"),
        *(";BYDAY=SA,SU;BYSETPOS=-1", ";BYDAY=TH;BYMONTH=11;BYSETPOS=4", ";BYDAY=MO,FR;BYMONTH=1"),
    ),
    pick("", "", ";COUNT=7", ";UNTIL=20290101T000000", ";BYHOUR=2,14;BYMINUTE=30"),
)
rrule = said("DTSTART:{:%Y%m%d}T023000 RRULE:{}", dates, rrule_parts) | said(
    "RRULE:{}", rrule_parts
)
only_typed = st.one_of(
    said("every {} weeks on {} when done{}", numbers, weekdays, bounds),
    said("every day at 02:30 and 19:45 except {} at 19:45", weekdays | dates | pick("1 june")),
    said("every {} hours on workdays", numbers),
    said("{} days on {} off{}{}{}", numbers, numbers, shift, at, bounds),
    said("every {} in {}{}{}", weekdays, pick("even weeks", "weeks 52 to 2"), at, bounds),
    said("{}, a day later after a holiday{}{}", calendar, at, bounds),
)
one_time = perhaps(said("at {}", clock))
day_units = pick("days", "workdays", "weeks", "months")
other_kinds = st.one_of(
    said("about every {} {}{}{}", numbers, day_units, one_time, bounds),
    said("every {} {} to {} {}{}", numbers, day_units, numbers, day_units, one_time),
    said("{} times a {}{}", pick(2, 3, 5), pick("week", "month"), bounds),
    said("{} {} after done at {}", numbers, day_units, clock),
    said(
        '{} {} after "Wash" {}{}',
        numbers,
        day_units,
        pick("is done", "succeeds", "fails"),
        one_time,
    ),
    said("{} due within {} {}", named_days, numbers, pick("days", "workdays")),
    said("{} at {} in {} time", calendar, clock, pick("UTC", "Europe/Berlin", "America/New_York")),
    said("every day except on {} of the month", some(month_day)),
)
phrases = st.one_of(by_controls, by_controls, by_controls, cron, rrule, only_typed)

# Given Place itself, `builds` would fill its other fields with any text.
places = st.builds(
    lambda zone, holidays: Place(ZoneInfo(zone), holidays),
    pick(*AWKWARD_ZONES),
    pick(None, "US", "DE-BY", "IL"),
)
moments = st.datetimes(datetime(2026, 1, 1), datetime(2026, 12, 31), timezones=st.just(UTC))


@st.composite
def schedules(draw, texts=phrases):
    """A schedule that was accepted, with the place and time at which it was."""
    place, now = draw(places), draw(moments)
    try:
        return read(draw(texts), place, now), place, now
    except ScheduleError:
        assume(False)
