"""Chooses the VALARMs to serve with a to-do.

A client gets back the alarms it wrote as long as they still match the to-do's reminders. Otherwise
alarms are generated from the reminders.
"""

from datetime import UTC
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
    if content.due_date is None or content.flexible:
        return ""
    if own and _mean_its_reminders(own, content, zone, start_line):
        return own
    if content.due_time is not None:
        return alarm_lines(True, content.remind_before, content.nag_every)
    return instant_lines(
        content.due_date, zone_named(zone), content.remind_before, content.nag_every
    )


def are_only_defaults(own: str) -> bool:
    """Says whether a client's alarms are just those that its app adds by itself."""
    try:
        return not without_defaults(rings_in(todo_with(own), None, UTC))
    except Invalid:
        return False


@lru_cache(maxsize=512)
def todo_with(lines: str) -> icalendar.Component:
    """Parses `lines` as the body of a VTODO. The result is cached, so do not modify it."""
    todo: icalendar.Component = parsed(f"BEGIN:VTODO\r\n{lines}END:VTODO\r\n", 1)[0]
    return todo


def _mean_its_reminders(own: str, content: Content, zone: str, start_line: str) -> bool:
    """Says whether the client's alarms, `own`, are equivalent to the to-do's reminders."""
    # An app's default alarms are ignored in the comparison below. But if the reminder is set to
    # "never", they must not be served either.
    if content.remind_before == "" and not content.nag_every:
        return False
    try:
        rings = rings_in(todo_with(start_line + own), content.due, zone_named(zone))
    except Invalid:
        return False
    before, nag_every, others = meaning_of(without_defaults(rings))
    return (before, nag_every) == content.reminders and not others
