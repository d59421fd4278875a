"""Works out the next occurrence of a task for so many times a week or a month."""

from datetime import date, datetime
from typing import Any

from recurring.occurrences.after_completion.earlier import Earlier
from recurring.occurrences.after_completion.kind import Facts, Kind
from recurring.schedule import Occurrence, Place, Schedule
from recurring.schedule.clock_changes import MINUTE
from recurring.schedule.kinds.quota import Quota, whole_day
from recurring.tasks.task import Task


class QuotaKind(Kind):
    """`engine/quotas/recounting.py` gives its to-do a progress, and keeps that up to date."""

    def next_occurrence(
        self, task: Task, earlier: Earlier, not_before: datetime
    ) -> Occurrence | None:
        tally = earlier.tallies[task]
        day = tally.next_day(max(tally.today, tally.place.day_of(not_before)))
        if day is None:
            return None
        each = whole_day(day, tally.place)
        # A tick counts for the day on which it was done. If the day's to-do was ticked ahead, or
        # for an earlier day, the day still needs one, so it gets another occurrence.
        while each.wall in tally.used:
            each = Occurrence(each.at + MINUTE, each.wall + MINUTE)
        return each

    def todo_values(
        self, schedule: Schedule, place: Place, day: date, facts: Facts
    ) -> dict[str, Any]:
        assert isinstance(schedule.rule, Quota)
        last_day = schedule.rule.period_of(day, place).last
        return {"due_date": min(last_day, max(day, schedule.bounds.last_day))}
