"""The kind of task that repeats a set interval after its last to-do was done."""

from datetime import datetime

from recurring.occurrences.after_completion.earlier import Earlier
from recurring.occurrences.after_completion.kind import Kind
from recurring.schedule import Occurrence, stored
from recurring.tasks.task import Task


class AfterDoneKind(Kind):
    def next_occurrence(
        self, task: Task, earlier: Earlier, not_before: datetime
    ) -> Occurrence | None:
        schedule = stored(task.schedule)
        place = earlier.calendar.place(task.zone)
        first = next(schedule.upcoming(not_before, place), None)
        if first is None or task.id is None:
            return first
        if schedule.bounds.count and earlier.times_so_far[task.id] >= schedule.bounds.count:
            return None
        since = counts_from(task, earlier)
        if since is None:
            return first
        following = schedule.after_done(since, place)
        if following is None:
            return None
        return max(following, first)


def counts_from(task: Task, earlier: Earlier) -> datetime | None:
    """Returns the time that a saved task's next interval counts from, or None for its first."""
    schedule = stored(task.schedule)
    set_at = task.schedule_set_at
    last = earlier.closed_last.get(task.id)
    if last is None:
        return None
    closed_at = last.closed_at or last.deleted_at
    if closed_at is None:
        return None

    # A new schedule that starts on a later day overrides what was done before it was set.
    start = schedule.bounds.start
    starts_later = start and start.date() > earlier.calendar.today(set_at)
    if starts_later and closed_at < set_at:
        return None
    # If a to-do was skipped or deleted before its scheduled time, count from the scheduled time.
    if last.state != "done" and last.scheduled_for:
        return max(closed_at, last.scheduled_for)
    return closed_at
