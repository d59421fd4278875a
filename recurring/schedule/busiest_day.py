"""The most occurrences that a schedule can have in a day, computed from its rule alone."""

import math
from functools import lru_cache
from itertools import product

from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.schedule.kinds.after_task import IS_DONE, MOST_AFTER_RUNS, AfterTask
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.cron_line import CronLine
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.kinds.rrule import Rrule
from recurring.schedule.kinds.rule import MIDNIGHT
from recurring.schedule.kinds.since_ping import SincePing
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, ALL_YEAR


def most_in_a_day(schedule: Schedule) -> int:
    """Returns the most occurrences that the schedule can have in 24 hours, ignoring exceptions.

    An after-done schedule counts as one, since each further one needs a person to act.
    """
    rule = schedule.rule
    match rule:
        case Elapsed():
            most = math.ceil(DAY / (rule.minutes * MINUTE))
        case SincePing():
            most = math.ceil(DAY / rule.ping_interval)
        case Cron():
            most = _most_of_cron(rule.lines)
        case CalendarRule() | Rrule():
            most = len(rule.times or MIDNIGHT)
        case AfterTask() if rule.outcome != IS_DONE:
            most = MOST_AFTER_RUNS
        case _:
            most = 1
    if schedule.bounds.count:
        return min(most, schedule.bounds.count)
    return most


@lru_cache(maxsize=1024)
def _most_of_cron(lines: tuple[CronLine, ...]) -> int:
    """Returns the most distinct times that the cron lines can have on any one day."""
    # Assume that lines can fall on the same day unless their months or weekdays rule that out.
    groups = set()
    for month, weekday in product(ALL_YEAR, ALL_WEEK):
        meeting = [line for line in lines if month in line.months and _may_fall_on(line, weekday)]
        groups.add(tuple(meeting))
    most = 0
    for group in groups:
        times = {each for line in group for each in line.times}
        most = max(most, len(times))
    return most


def _may_fall_on(line: CronLine, weekday: int) -> bool:
    if line.either_day or weekday in line.weekdays:
        return True
    return any(day == weekday for _, day in line.nth_weekdays)
