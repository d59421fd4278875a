"""Puts back what an app cannot hold, so that its loss is not taken for the user's change.

| An app that | Cannot hold |
|---|---|
| drops the base line | alarms, and most kept lines |
| uses Android's task providers | an alarm's REPEAT, and alarms at an instant |
| adds its default alarms | a reminder for the same time as one of those |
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
# DAVx5 gives its task providers no alarm at an instant, so their users never see one.
_APPS_WITHOUT_INSTANTS = ("DAVx5", "bitfire.at")


def as_meant(incoming: Incoming, base: Digests, entry: Entry) -> Incoming:
    """Returns the file as its user meant it. `base` is the version that the client began from."""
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
        # An app holds each alarm once, so its default for when it is due hides a chosen one.
        lost = [each for each in lost if each == 0 and incoming.has_default_alarms]
        # A nag that was set here after the client read the file is not the client's to remove.
        if base.alarms == entry.served.digests.alarms:
            lost_nag = None
    before = list(dict.fromkeys(lost + alarms.before))[:MOST_BEFORE]
    merged = Alarms(sorted(before, reverse=True), alarms.nag_every or lost_nag, alarms.others)
    return replace(incoming, alarms=merged)


def _holds_our_alarms(incoming: Incoming, entry: Entry) -> bool:
    if not incoming.has_base_line:
        return False
    has_instants = "VALUE=DATE-TIME" in entry.served.alarms
    drops_instants = any(name in incoming.app for name in _APPS_WITHOUT_INSTANTS)
    return not (has_instants and drops_instants)


def _meaning_of_alarms(incoming: Incoming, base: Digests, entry: Entry) -> Alarms:
    """Returns what the file's alarms mean. If they can be read as unchanged, they are."""
    rings = incoming.rings
    # An app that moves a whole day leaves our instants where they were.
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
    """Returns the whole day that the file was due on, if it has been moved and has instants."""
    base = incoming.base_digests
    if base is None or base.due == incoming.digests.due:
        return None
    instant = next(filter(None, map(instant_of, incoming.rings)), None)
    if instant is None or not 1970 < instant.year < 2299:
        return None
    # The base has only the day's digest, but a reminder is within a year of its day.
    for days in range(-_FURTHEST_DAYS, _FURTHEST_DAYS):
        day = instant.date() + timedelta(days)
        if digest(str(day)) == base.due:
            return day
    return None
