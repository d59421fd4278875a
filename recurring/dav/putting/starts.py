"""Reads a client's file of a flexible to-do, which is served with a start and no due date."""

from dataclasses import replace

from recurring.dav.content import Digests, start_digest, without_start
from recurring.dav.entries import Entry
from recurring.dav.putting.incoming import Incoming
from recurring.transfer.dates import day_of
from recurring.transfer.formats.ical.values import dates_in, local


def with_its_start(incoming: Incoming, base: Digests, entry: Entry) -> Incoming:
    """Returns `incoming` with digests that differ from `base` only if its day was really moved.

    An app may drop the start, give it a time, or copy it to the due date. None of those is a move.
    """
    starts = [day_of(local(each, incoming.zone)) for each in dates_in(incoming.todo, "DTSTART")]
    start = starts[0] if starts else None
    day = day_of(incoming.due) if incoming.due else start
    # The to-do may have stopped being flexible since the client read it.
    is_as_read = day is not None and start_digest(day) == base.due
    if not (is_as_read or entry.content.start):
        return incoming

    others = without_start(incoming.kept.lines)
    digests = incoming.digests.with_kept(others)
    incoming = replace(incoming, kept=incoming.kept._replace(lines=others), digests=digests)
    if day is None or incoming.digests.due == base.due:
        return replace(incoming, digests=incoming.digests._replace(due=base.due))
    digests = incoming.digests._replace(due=start_digest(day))
    return replace(incoming, digests=digests, start=start)
