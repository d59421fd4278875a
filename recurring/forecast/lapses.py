"""Foretells whether a task's to-dos will lapse, for a preview or an offer."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from recurring.accounts.calendar import Calendar
from recurring.engine.lapsing import must_be_seen_to, title_of
from recurring.occurrences.lapsing import is_under_a_week, lapse_of
from recurring.schedule import JUST, Occurrence, Place, Schedule, resolve
from recurring.tasks.fields import workable
from recurring.tasks.task import Task

# With "every other week on Monday and Tuesday", only Monday's lapses. So one is too few to ask.
_OCCURRENCES_ASKED = 4


def would_lapse(task: Task, calendar: Calendar, now: datetime) -> bool:
    """Says whether the task's coming to-dos lapse under `if_open: auto`, if they are left alone."""
    schedule = workable(task)
    if not (schedule and schedule.rule.repeats_by_days):
        return False
    if task.automation or must_be_seen_to(task):
        return False
    place = schedule.where(calendar.place(task.zone))
    for own in islice(schedule.upcoming(now, place), _OCCURRENCES_ASKED):
        following = lapse_of(task.schedule, place, own, task.due_within)
        if following is None:
            continue
        title = title_of(task, calendar, own)
        if title == title_of(task, calendar, following):
            return True
        later = _at_its_time_of_day(schedule, place, own)
        if any(title == title_of(task, calendar, each) for each in later):
            return True
    return False


def _at_its_time_of_day(schedule: Schedule, place: Place, own: Occurrence) -> Iterator[Occurrence]:
    """Yields the first occurrence from `own`'s time of day on, for each of the next six days."""
    for days in range(1, 7):
        then = resolve(own.wall + timedelta(days), place.zone)
        each = next(schedule.after(then - JUST, place), None)
        if each and is_under_a_week(own, each):
            yield each
