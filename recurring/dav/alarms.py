"""The VALARMs that a client is sent: its own while they mean the to-do's reminders, or ours."""

from functools import lru_cache

import icalendar

from recurring.dav.content import Content
from recurring.invalid import Invalid
from recurring.schedule import zone_named
from recurring.transfer.formats.ical.alarms import (
    alarm_lines,
    instant_lines,
    meaning_of,
    rings_in,
    without_defaults,
)
from recurring.transfer.formats.ical.pieces import parsed


def alarms_for(content: Content, zone: str, own: str, start_line: str) -> str:
    """Returns the VALARMs to serve. `own` are those that the account's clients last wrote."""
    if content.due_date is None:
        return ""
    if own and _mean_its_reminders(own, content, zone, start_line):
        return own
    if content.due_time is not None:
        return alarm_lines(True, content.remind_before, content.nag_every)
    return instant_lines(
        content.due_date, zone_named(zone), content.remind_before, content.nag_every
    )


@lru_cache(maxsize=512)
def todo_with(lines: str) -> icalendar.Component:
    """Returns a VTODO of only these lines. It is shared, so it must not be changed."""
    todo: icalendar.Component = parsed(f"BEGIN:VTODO\r\n{lines}END:VTODO\r\n", 1)[0]
    return todo


def _mean_its_reminders(own: str, content: Content, zone: str, start_line: str) -> bool:
    # An app's defaults stand for no reminder, but "never" must silence them too.
    if content.remind_before == "" and not content.nag_every:
        return False
    try:
        rings = rings_in(todo_with(start_line + own), content.due, zone_named(zone))
    except Invalid:
        return False
    before, nag_every, others = meaning_of(without_defaults(rings))
    return (before, nag_every) == content.reminders and not others
