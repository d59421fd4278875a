"""The days on which an occurrence's to-do is due and appears. Pure."""

from datetime import date, time, timedelta

from recurring.schedule import Place
from recurring.tasks.due_within import due_day
from recurring.todos.reminding import brought_forward


def due_and_shown(
    day: date,
    hour: time | None,
    days_early: int,
    due_within: str | None,
    remind_before: str | None,
    place: Place,
) -> tuple[date, date | None]:
    """Returns the `due_date` and `shows_on` of the to-do for an occurrence on `day`.

    `shows_on` is the day on which the to-do appears under Today. None means its due date.
    """
    due = due_day(day, due_within, place)
    shows_on = None
    if days_early or due_within:
        shows_on = day - timedelta(days_early)
    reminds_on = brought_forward(due, hour, remind_before, place.zone)
    if reminds_on:
        shows_on = min(reminds_on, shows_on or reminds_on)
    return due, shows_on


def flexible_shown(
    opens_on: date, due: date, hour: time | None, remind_before: str | None, place: Place
) -> date:
    """Returns the `shows_on` of a flexible to-do, which can be done from `opens_on`."""
    # A day after the due date would mean a snooze, so one that comes late shows from that date.
    reminds_on = brought_forward(due, hour, remind_before, place.zone)
    return min(opens_on, reminds_on or due)
