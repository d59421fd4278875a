"""Turns a line that has been read into a task or a to-do."""

from datetime import date, datetime, timedelta

from recurring.accounts.calendar import Calendar
from recurring.schedule import wall_of
from recurring.schedule.quick_add.line import Line
from recurring.tasks.due_within import due_day
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import fill
from recurring.todos.fields import TodoFields
from recurring.todos.points.amounts import as_number


def task_fields(line: Line) -> TaskFields:
    """Returns the task of a line that has a repeating schedule."""
    assert line.schedule
    return {
        "title": line.title,
        "schedule": line.schedule.text,
        "list_id": line.list_id,
        "flagged": line.flagged,
        "tags": line.tags,
        "days_early": line.days_early,
        "due_within": line.due_within,
        "remind_before": line.remind_before,
        "nag_every": line.nag_every,
        "turns": line.turns,
        "turn_by": line.turn_by,
        "personal": line.one_each,
        "points": as_number(line.points),
    }


def todo_fields(
    line: Line, calendar: Calendar, typed_at: datetime, is_done: bool, default_day: date | None
) -> TodoFields:
    """Returns the to-do of a line that does not repeat.

    `default_day` is when it is due if the line has no schedule.
    """
    fields: TodoFields = {
        "title": line.title,
        "flagged": line.flagged,
        "tags": line.tags,
        "list_id": line.list_id,
        "assignee_id": next(iter(line.turns), None),
        "points": as_number(line.points),
    }
    if is_done:
        fields["state"] = "done"
    if line.schedule:
        # A schedule with a single date makes a to-do that is due then.
        place = calendar.place()
        occurrence = next(line.schedule.upcoming(typed_at, place))
        wall = wall_of(occurrence.at, place.zone)
        day = due_day(wall.date(), line.due_within, place)
        fields["title"] = fill(line.title, wall, calendar.formats())
        if line.schedule.rule.whole_day:
            fields["due"] = str(day)
        else:
            fields["due"] = f"{day}T{wall:%H:%M}"
        fields["remind_before"] = line.remind_before
        fields["nag_every"] = line.nag_every
        if line.days_early or line.due_within:
            fields["shows_on"] = wall.date() - timedelta(line.days_early)
    elif default_day:
        fields["due"] = str(default_day)
    return fields
