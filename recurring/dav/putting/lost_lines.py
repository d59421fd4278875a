"""Restores data that an app cannot store, so that its absence is not mistaken for an edit.

An alarm that we served keeps its meaning, in whatever form the app sends it back. If an app cannot
store a line at all, a file without that line does not remove it.
"""

from dataclasses import replace
from datetime import UTC, datetime, time

from recurring.dav.alarms import todo_with
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.kept import kept_in, with_lost_lines
from recurring.todos.reminding import MOST_BEFORE
from recurring.transfer.formats.ical.alarms import (
    Alarms,
    Ring,
    meaning_of,
    rings_in,
    trigger_in,
    without_defaults,
)
from recurring.transfer.formats.ical.values import dates_in

# Android's task providers hold an alarm only as minutes from the start or the due date. DAVx5
# counts an instant from the start, and drops it if the to-do has none.
_APPS_WITHOUT_INSTANTS = ("DAVx5", "bitfire.at")


def as_meant(incoming: Incoming, base: Digests, entry: Entry) -> Incoming:
    """Returns `incoming` with lost data restored. `base` is the version the client edited."""
    as_it_was = replace(entry, loaded=entry.content.with_reminders_of(incoming.base))
    originals = _originals(as_it_was, incoming)
    rings = [_as_served(each, originals.get(trigger_in(each))) for each in incoming.rings]
    alarms = meaning_of(without_defaults(rings))
    kept = kept_in(incoming.text, incoming.todo, alarms, incoming.zone)
    if not incoming.has_base_line:
        kept = with_lost_lines(kept, entry.client_data.kept)
    incoming = incoming.read_as(alarms, kept)

    holds_alarms = _can_hold(incoming, as_it_was.served.alarms)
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


def _can_hold(incoming: Incoming, served: str) -> bool:
    """Says whether the app holds the `served` alarms, so that a missing one was really removed."""
    if not incoming.has_base_line:
        return False
    needs_instants = "VALUE=DATE-TIME" in served and not served.startswith("DTSTART")
    drops_instants = any(name in incoming.app for name in _APPS_WITHOUT_INSTANTS)
    return not (needs_instants and drops_instants)


def _originals(entry: Entry, incoming: Incoming) -> dict[tuple[object, bool], Ring]:
    """Returns the served alarms that mean more than their trigger, by each form of that trigger.

    Those are a nag, whose REPEAT an app may drop, and a whole day's instant, which stays behind
    when an app moves the day.
    """
    todo = todo_with(entry.served.alarms)
    originals = {}
    for ring in rings_in(todo, entry.content.due, incoming.zone):
        when, _ = trigger_in(ring)
        if isinstance(when, datetime) and entry.content.due_time is None:
            originals[trigger_in(ring)] = ring
            for start in dates_in(todo, "DTSTART"):
                # Android takes a whole day to start at midnight UTC, whatever the phone's zone.
                midnight = datetime.combine(start, time(), UTC)
                offset = when.replace(tzinfo=when.tzinfo or UTC) - midnight
                originals[offset, True] = ring
        elif ring.every:
            originals[trigger_in(ring)] = ring
    return originals


def _as_served(ring: Ring, original: Ring | None) -> Ring:
    """Returns a ring with its original's timing, but for a REPEAT that it has of its own."""
    if original is None:
        return ring
    if ring.every:
        return ring._replace(minutes=original.minutes)
    return original._replace(alarm=ring.alarm)
