"""Reading schedules, and working out their times."""

from contextlib import suppress
from datetime import timedelta

from benchmarks.speed.contenders import Stopwatch
from recurring import clock
from recurring.schedule import Place, ScheduleError, read, zone_named


def schedules(bench):
    """The slowest of some everyday rules to give a next time, and of some hard ones to be read."""
    place, now = Place(zone_named("Europe/Berlin"), "DE-BY"), clock.now()
    place.is_workday(now.date())
    everyday = [
        "weekdays at 4am",
        "every last workday",
        "*/5 * * * *",
        "every 30th or the last day",
    ]
    everyday += [
        f"every {each} starting 1990-01-01" for each in ("other tuesday", "90 minutes", "3 months")
    ]
    hard = [
        "every 13th only on friday for 1000 times",
        "every last workday for 1000 times",
        "0 9 */15 * 1#2",
    ]
    hard += [
        "RRULE:FREQ=YEARLY;BYDAY=MO,TU,WE;BYSETPOS=100;COUNT=1000",
        "every day except on the 1st to 31st",
    ]
    hard += [";".join(f"{n} 9 * * {n % 5 + 1}" for n in range(12)) + " only on sunday"]
    next_ms, read_ms = [], []
    for text in everyday:
        schedule = read(text, place, now)
        with Stopwatch() as watch:
            assert all(next(schedule.after(now + timedelta(3 * n), place)) for n in range(300))
        next_ms.append(watch.seconds / 0.3)
    for text in hard:
        with Stopwatch() as watch, suppress(ScheduleError):
            read(text, place, now)
        read_ms.append(1000 * watch.seconds)
    return {"next_ms": round(max(next_ms), 3), "read_ms": round(max(read_ms))}
