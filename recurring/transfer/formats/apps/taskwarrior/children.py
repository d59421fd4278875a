"""Chooses which of the occurrences that Taskwarrior made from a template are imported."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any

from recurring.i18n import _
from recurring.schedule import Here, ScheduleError, understand, wall_of
from recurring.transfer.dates import as_wall, day_of
from recurring.transfer.items import Item, Source

DELETED = "deleted"
"""The state of a child that was deleted. It is not imported, but its series must leave it out."""
_MOST_CHILDREN = 2000


def add_children(
    series: Item | None, children: list[Item], numbers: dict[str, Any], source: Source
) -> None:
    """Adds the children that the imported series would not recreate.

    Those are the completed ones, the latest overdue one, and future ones that were edited.
    `numbers` gives each child's index in its series, by UUID.
    """
    if not (series and series.schedule and series.due):
        for child in children:
            if child.state != DELETED:
                source.add(child)
        return
    series.due_is_owed = False
    now = wall_of(source.now, source.place.zone)
    today = source.place.day_of(source.now)
    is_elapsed = "minutes" in series.schedule or "hours" in series.schedule
    if not is_elapsed:
        for child in children:
            if child.due:
                child.due = _without_drift(child.due, series.due)

    def is_past(child: Item) -> bool:
        if isinstance(child.due, datetime):
            return child.due <= now
        return not child.due or child.due < today

    overdue = [child for child in children if is_past(child) and child.state == "open"]
    latest = max(overdue, key=lambda child: (str(child.due), child.id), default=None)
    for child in sorted(children, key=lambda child: str(child.due)):
        is_to_come = not is_past(child)
        moved_from = None
        if is_to_come and not is_elapsed:
            moved_from = _moved_from(series, child, numbers[child.id], source)
        is_changed = moved_from or child.title != series.title or child.notes != series.notes

        if child.state != "open" or child is latest or (is_changed and is_to_come):
            if child.state != DELETED:
                source.add(child)
            if child.due and is_to_come and not is_elapsed:
                # Without this exception, the series would make the occurrence again.
                series.schedule += f" except on {moved_from or day_of(child.due)}"
        elif is_to_come:
            remark = _("Future repeats are not imported now. They will appear on schedule.")
            source.remarks[remark] += 1
        else:
            remark = _("Where a to-do is overdue several times, only the latest is kept.")
            source.remarks[remark] += 1


def _moved_from(series: Item, child: Item, number: Any, source: Source) -> date | None:
    """Returns the child's originally scheduled day if it has been moved, and otherwise None."""
    if not (child.due and isinstance(number, int | float) and 0 <= number < _MOST_CHILDREN):
        return None
    with suppress(ScheduleError):
        rule = series.schedule.partition(" except")[0]
        named = understand(rule, Here(source.place, source.now, source.now)).all(source.place)
        if each := next(islice(named, int(number), None), None):
            day = each.wall.date()
            due = day_of(child.due)
            # Taskwarrior's monthly dates drift after a short month (31, 28, 28…). That is not a
            # move.
            has_drifted = due.day >= 28 and day.replace(day=1) < due < day
            if day != due and not has_drifted:
                return day
    return None


def _without_drift(due: date | datetime, series_due: date | datetime) -> date | datetime:
    """Returns a child's due date at the time of day of its series."""
    day = day_of(due)
    hours_apart = as_wall(due).hour - as_wall(series_due).hour
    # A change of the clocks can have carried the child over midnight.
    if hours_apart >= 22:
        day += timedelta(days=1)
    elif hours_apart <= -22:
        day -= timedelta(days=1)
    if isinstance(series_due, datetime):
        return datetime.combine(day, series_due.time())
    return day
