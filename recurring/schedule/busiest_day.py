"""How often a schedule comes on its busiest day, told from its rule with no search."""

from functools import lru_cache
from itertools import product

from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.cron_line import CronLine
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.kinds.rrule import Rrule
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, ALL_YEAR


def most_in_a_day(schedule: Schedule) -> int:
    """In a day of 24 hours, before exceptions. After completion it is one: more need a person."""
    match rule := schedule.rule:
        case Elapsed():
            most = -(-DAY // (rule.minutes * MINUTE))
        case Cron():
            most = _of_lines(rule.lines)
        case Calendar() | Rrule():
            most = len(rule.times) or 1
        case _:
            most = 1
    return min(most, schedule.bounds.count or most)


@lru_cache(maxsize=1024)
def _of_lines(lines: tuple[CronLine, ...]) -> int:
    """Lines are taken to meet unless their months or their weekdays keep them apart."""
    meeting = {
        tuple(line for line in lines if month in line.months and _may_fall_on(line, weekday))
        for month, weekday in product(ALL_YEAR, ALL_WEEK)
    }
    return max(len(set().union(*(line.times for line in each))) for each in meeting)


def _may_fall_on(line: CronLine, weekday: int) -> bool:
    return line.either_day or weekday in line.weekdays.union(day for _, day in line.nth_weekdays)
