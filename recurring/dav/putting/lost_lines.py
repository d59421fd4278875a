"""Restores data that an app cannot store, so that its absence is not mistaken for an edit.

| An app that | Loses |
|---|---|
| drops the base line | alarms, and most kept lines |
| uses Android's task providers | an alarm's REPEAT, and alarms at an absolute time ("instants") |
| adds its default alarms | a reminder set for the same time as a default alarm |
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from recurring.dav.alarms import todo_with
from recurring.dav.content import Digests, digest
from recurring.dav.entries import Entry
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.kept import kept_in, with_lost_lines
from recurring.todos.reminding import LONGEST, MOST_BEFORE
from recurring.transfer.formats.ical.alarms import (
    Alarms,
    Ring,
    instant_of,
    meaning_of,
    rings_in,
    without_defaults,
)

_FURTHEST_DAYS = LONGEST // 1440 + 2
# DAVx5 does not pass absolute-time alarms to its task providers, so its users never see them.
_APPS_WITHOUT_INSTANTS = ("DAVx5", "bitfire.at")


def as_meant(incoming: Incoming, base: Digests, entry: Entry) -> Incoming:
    """Returns `incoming` with lost data restored. `base` is the version the client edited."""
    alarms = _meaning_of_alarms(incoming, base, entry)
    kept = kept_in(incoming.text, incoming.todo, alarms, incoming.zone)
    if not incoming.has_base_line:
        kept = with_lost_lines(kept, entry.client_data.kept)
    incoming = incoming.read_as(alarms, kept)

    holds_alarms = _holds_our_alarms(incoming, entry)
    has_no_reminder = not alarms.before and not alarms.nag_every
    if has_no_reminder and (incoming.has_default_alarms or not holds_alarms):
        unchanged = incoming.digests._replace(alarms=base.alarms)
        return replace(incoming, digests=unchanged)

    lost, lost_nag = entry.content.reminders
    if holds_alarms:
        # Apps merge identical alarms, so a default alarm at the due time hides a reminder that the
        # user set for the same time.
        lost = [each for each in lost if each == 0 and incoming.has_default_alarms]
        # Let the client remove the nag only if it saw the current reminders. A nag set in Recurring
        # after the client's fetch is preserved.
        if base.alarms == entry.served.digests.alarms:
            lost_nag = None
    before = list(dict.fromkeys(lost + alarms.before))[:MOST_BEFORE]
    merged = Alarms(sorted(before, reverse=True), alarms.nag_every or lost_nag, alarms.others)
    return replace(incoming, alarms=merged)


def _holds_our_alarms(incoming: Incoming, entry: Entry) -> bool:
    """Says whether the app preserves our alarms, so that a missing alarm was really removed."""
    if not incoming.has_base_line:
        return False
    has_instants = "VALUE=DATE-TIME" in entry.served.alarms
    drops_instants = any(name in incoming.app for name in _APPS_WITHOUT_INSTANTS)
    return not (has_instants and drops_instants)


def _meaning_of_alarms(incoming: Incoming, base: Digests, entry: Entry) -> Alarms:
    """Converts the file's alarms to reminders, preferring a reading that leaves them unchanged."""
    rings = incoming.rings
    # When an app moves an all-day to-do, it leaves our absolute-time alarms on the old date. So
    # also try reading them relative to that date.
    from_the_old_day = rings
    if day := _day_it_was_served_with(incoming):
        from_the_old_day = rings_in(incoming.todo, day, incoming.zone)

    for reading in (rings, from_the_old_day):
        alarms = meaning_of(without_defaults([_as_a_nag(each) for each in reading]))
        if base.with_alarms(alarms[:2]) == base:
            return alarms

    served = rings_in(todo_with(entry.served.alarms), entry.content.due, incoming.zone)
    served_minutes = {each.minutes for each in served}
    edited = []
    for ring, as_served in zip(rings, from_the_old_day, strict=True):
        is_ours = as_served.minutes in served_minutes
        edited.append(as_served if is_ours else ring)
    return meaning_of(without_defaults(_with_repeats(edited, served)))


def _as_a_nag(ring: Ring) -> Ring:
    """Reads an alarm that goes off after the due time as a nag that has lost its REPEAT."""
    if ring.every or ring.minutes is None or ring.minutes >= 0:
        return ring
    return ring._replace(every=-ring.minutes)


def _with_repeats(rings: Sequence[Ring], served: Sequence[Ring]) -> list[Ring]:
    """Returns the alarms, each with the REPEAT that it was served with."""
    repeating = {each.minutes: each for each in served if each.every}
    restored = []
    for ring in rings:
        if not ring.every and (original := repeating.get(ring.minutes)):
            ring = original._replace(alarm=ring.alarm)
        restored.append(ring)
    return restored


def _day_it_was_served_with(incoming: Incoming) -> date | None:
    """Returns the date that an all-day to-do had before the client moved it.

    Returns None if it was not moved, or has no absolute-time alarm to search from.
    """
    base = incoming.base_digests
    if base is None or base.due == incoming.digests.due:
        return None
    instant = next(filter(None, map(instant_of, incoming.rings)), None)
    if instant is None or not 1970 < instant.year < 2299:
        return None
    # The base holds only a hash of the date. A reminder is within a year of its due date, so try
    # each date in that range.
    for days in range(-_FURTHEST_DAYS, _FURTHEST_DAYS):
        day = instant.date() + timedelta(days)
        if digest(str(day)) == base.due:
            return day
    return None
