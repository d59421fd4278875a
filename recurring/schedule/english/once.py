"""The meaning of a phrase that does not repeat."""

from datetime import datetime, time, timezone

from recurring.schedule.bounds import END_OF_DAY, Bounds
from recurring.schedule.clock_changes import DAY, resolve
from recurring.schedule.english.by_clock import start_of_range
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.times import merged, times_meant
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.once import Once
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK


def one_time(facts: Facts, here: Here) -> Schedule:
    find, today = facts.one("date"), here.place.day_of(here.now)
    since = here.place.day_of(here.origin) if here.looks_back else today
    dated = find(here, since) if find else None
    if dated and dated.instant:
        return Schedule(Once(dated.day, dated.instant.time(), timezone(dated.instant.utcoffset())))
    start_of_range(facts)
    times = times_meant(merged(facts.all("times")))
    if not (dated or times):
        raise ScheduleError("That does not say when. A schedule is like “tomorrow at 9am”.")
    day, offset = dated.day if dated else today, facts.one("offset") if len(times) == 1 else None

    if times and day == today:
        zone = offset or here.place.zone
        if resolve(datetime.combine(day, times[-1]), zone) <= here.now:
            # Today's has passed, so "at 9" is tomorrow's, and "Monday at 9" next Monday's.
            later = find(here, today + DAY).day if find else today + DAY
            day = later if later - today < 70 * DAY else day
    if len(times) > 1:
        that_day = Bounds(datetime.combine(day, time()), datetime.combine(day, END_OF_DAY))
        return Schedule(Calendar("week", weekdays=ALL_WEEK, times=times), that_day)
    return Schedule(Once(day, times[0] if times else None, offset))
