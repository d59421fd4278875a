"""Putting back what an app lost of a file, so that the loss is not taken for its user's change."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from recurring.dav.alarms import todo_with
from recurring.dav.content import Digests, digest
from recurring.dav.entries import Entry
from recurring.dav.kept import kept_of, with_what_it_dropped
from recurring.dav.putting.incoming import Incoming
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


def as_meant(incoming: Incoming, seen: Digests, entry: Entry | None) -> Incoming:
    """Returns the file as its user left it. `seen` is the version that the client began from."""
    rings = rings_in(incoming.todo, incoming.due, incoming.zone)
    has_defaults = len(without_defaults(rings)) < len(rings)
    alarms = _meaning(incoming, rings, seen, entry)

    kept = kept_of(incoming.text, incoming.todo, alarms, incoming.zone)
    if entry and not incoming.has_our_line:
        kept = with_what_it_dropped(kept, entry.left.kept)
    incoming = incoming.read_as(alarms, kept)

    can_remove = incoming.has_our_line and not (entry and _drops_our_instants(incoming, entry))
    says_nothing = not alarms.before and not alarms.nag_every
    if says_nothing and (has_defaults or not can_remove):
        return replace(incoming, digests=incoming.digests._replace(alarms=seen.alarms))
    if entry is None:
        return incoming

    before, nag_every = entry.content.reminders
    staying = before
    if can_remove:
        # The default for when it is due hides a chosen one, since an app holds each alarm once.
        staying = [each for each in before if each == 0 and has_defaults]
        if seen.alarms == entry.served.digests.alarms:
            nag_every = None
    merged = list(dict.fromkeys(staying + alarms.before))[:MOST_BEFORE]
    alarms = Alarms(sorted(merged, reverse=True), alarms.nag_every or nag_every, alarms.others)
    return replace(incoming, alarms=alarms)


def _meaning(incoming: Incoming, rings: list[Ring], seen: Digests, entry: Entry | None) -> Alarms:
    """Returns what its alarms mean. If they can be read as unchanged, they are."""
    served = list[Ring]()
    if entry:
        served = rings_in(todo_with(entry.served.alarms), entry.content.due, incoming.zone)
    # An app that moves a whole day leaves our instants where they were.
    unmoved = rings
    if day := _day_it_was_served_with(incoming, rings):
        unmoved = rings_in(incoming.todo, day, incoming.zone)

    for way in (rings, unmoved):
        # The nag may have been changed here since, so that what is served no longer shows it.
        for restored in (_with_repeats(way, served), [_as_a_nag(each) for each in way]):
            alarms = meaning_of(without_defaults(restored))
            if seen.with_alarms(alarms[:2]) == seen:
                return alarms

    ours = {each.minutes for each in served}
    edited = []
    for ring, as_served in zip(rings, unmoved, strict=True):
        edited.append(as_served if as_served.minutes in ours else ring)
    return meaning_of(without_defaults(_with_repeats(edited, served)))


def _with_repeats(rings: Sequence[Ring], served: Sequence[Ring]) -> list[Ring]:
    """Returns them with each REPEAT that was served, which Android's task providers drop."""
    repeating = {each.minutes: each for each in served if each.every}
    restored = []
    for ring in rings:
        if not ring.every and (original := repeating.get(ring.minutes)):
            ring = original._replace(alarm=ring.alarm)
        restored.append(ring)
    return restored


def _as_a_nag(ring: Ring) -> Ring:
    if ring.every or ring.minutes is None or ring.minutes >= 0:
        return ring
    return ring._replace(every=-ring.minutes)


def _day_it_was_served_with(incoming: Incoming, rings: Sequence[Ring]) -> date | None:
    """Returns the whole day that the file was due on, if it has been moved and has instants."""
    base = incoming.base_digests
    instant = next(filter(None, map(instant_of, rings)), None)
    if not (base and instant and 1970 < instant.year < 2299) or base.due == incoming.digests.due:
        return None
    # The base has only the day's digest, but a reminder is within a year of its day.
    near = (instant.date() + timedelta(days) for days in range(-_FURTHEST_DAYS, _FURTHEST_DAYS))
    return next((day for day in near if digest(str(day)) == base.due), None)


def _drops_our_instants(incoming: Incoming, entry: Entry) -> bool:
    """DAVx5 gives its task providers no alarm at an instant, so their users never saw one."""
    has_instants = "VALUE=DATE-TIME" in entry.served.alarms
    return has_instants and any(name in incoming.app for name in ("DAVx5", "bitfire.at"))
