"""Builds the schedule for a phrase that does not repeat."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone

from recurring.i18n import _
from recurring.schedule.bounds import END_OF_DAY, Bounds
from recurring.schedule.clock_changes import DAY, resolve
from recurring.schedule.english.by_clock import start_of_range
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.finding import Date
from recurring.schedule.english.grammar.times import merged, times_meant
from recurring.schedule.english.limits import range_length
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.once import Once
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK


def one_time(facts: Facts, here: Here) -> Schedule:
    """Returns the schedule of a phrase that names one day or one range of days."""
    if facts.all("between"):
        days = facts.peek("date")(here, here.place.day_of(here.now))
        facts.add("due_within", ((days.end - days.day).days, "day"))
    length = range_length(facts)
    return replace(_on_one_day(facts, here), range=length)


def _on_one_day(facts: Facts, here: Here) -> Schedule:
    find_date: Date | None = facts.one("date")
    today = here.place.day_of(here.now)
    day = today
    if find_date:
        since = here.place.day_of(here.origin) if here.looks_back else today
        dated = find_date(here, since)
        if dated.instant:
            fixed_offset = timezone(dated.instant.utcoffset() or timedelta())
            return Schedule(Once(dated.day, dated.instant.time(), fixed_offset))
        day = dated.day

    start_of_range(facts)
    times = times_meant(merged(facts.all("times")))
    if not times:
        if find_date is None:
            raise ScheduleError(_("That does not say when. Write it like “tomorrow at 9am”."))
        return Schedule(Once(day))

    # With several times, the UTC offset is not taken, so `require_used` rejects it.
    offset = facts.one("offset") if len(times) == 1 else None
    if day == today:
        last_today = resolve(datetime.combine(day, times[-1]), offset or here.place.zone)
        if last_today <= here.now:
            day = _instead_of_today(find_date, today, here)
    if len(times) == 1:
        return Schedule(Once(day, times[0], offset))
    # Several times on one day are a daily rule that starts and ends on that day.
    that_day = Bounds(start=datetime.combine(day, time()), until=datetime.combine(day, END_OF_DAY))
    return Schedule(CalendarRule("week", weekdays=ALL_WEEK, times=times), that_day)


def _instead_of_today(find_date: Date | None, today: date, here: Here) -> date:
    """Returns the day that is meant when today's time has passed.

    "At 9" is then tomorrow, and "Monday at 9" next Monday. "4 March at 9" is not next year.
    """
    tomorrow = today + DAY
    if find_date is None:
        return tomorrow
    later = find_date(here, tomorrow).day
    # The next "31st" can be two months away.
    if later - today < 70 * DAY:
        return later
    return today
