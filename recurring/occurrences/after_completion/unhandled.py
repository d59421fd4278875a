"""Steps an after-completion task past the occurrences that it has handled already."""

from collections.abc import Sequence

from recurring.occurrences.keys import Handled
from recurring.occurrences.record import Record
from recurring.schedule import Occurrence, Place, Schedule, start_of
from recurring.schedule.clock_changes import DAY, MINUTE


def first_unhandled(
    pending: Occurrence | None, schedule: Schedule, place: Place, records: Sequence[Record]
) -> Occurrence | None:
    """Returns `pending` or, if it has a record, the first after it that has none.

    If a to-do's completion is backdated, counting from it can give the same occurrence that made
    the to-do.
    """
    handled = Handled(schedule, (each.occurrence for each in records))
    skipped = Handled(schedule, (each.occurrence for each in records if each.skipped))
    while pending and pending in handled:
        if pending in skipped:
            pending = schedule.after_done(pending.at, place)
        elif schedule.rule.keeps_instant:
            pending = next(schedule.upcoming(pending.at + MINUTE, place), None)
        else:
            tomorrow = start_of(pending.wall.date() + DAY, place)
            pending = next(schedule.upcoming(tomorrow, place), None)
    return pending
