"""Records which versions of a file each client fetched.

Some apps drop the base line (X-RECURRING-BASE). For those, this record is used to guess which
version an edit started from.
"""

from dataclasses import replace
from datetime import datetime

from flask import g

from recurring.accounts.credentials.tokens import Token
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.merging import CLOSING
from recurring.dav.vtodo import UNTOUCHED
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.todos.caldav.readings import Version, note_read, versions_read_by

_SLOW_CLOCK_SECONDS = 300


def hand_out(entry: Entry) -> str:
    """Returns an entry's file, and remembers its version for `save_handed_out`."""
    served = entry.served
    modified = entry.loaded.touched_at or UNTOUCHED
    handed_out = g.setdefault("handed_out", {})
    handed_out[entry.uid] = (int(modified.timestamp()), served.base)
    return served.text


@if_writable()
def save_handed_out(token: Token, now: datetime) -> None:
    """Stores the versions that this request gave the client, and commits."""
    handed_out = g.pop("handed_out", None)
    if not handed_out:
        return
    given = int(now.timestamp())
    versions = {uid: Version(given, modified, base) for uid, (modified, base) in handed_out.items()}
    note_read(token, versions, now)
    session.commit()


def note_made(token: Token, incoming: Incoming, now: datetime) -> None:
    """Records a file that the client created as a version it holds, though it never fetched it."""
    base = incoming.digests.as_base(incoming.uid)
    version = Version(given=int(now.timestamp()), modified=0, base=base)
    note_read(token, {incoming.uid: version}, now)


def with_its_base(token: Token, incoming: Incoming) -> Incoming:
    """Returns `incoming` with `base` set, to the likeliest version if the app dropped the line."""
    if incoming.base_digests:
        return incoming
    versions = versions_read_by(token, incoming.uid)
    if not versions:
        return replace(incoming, base="")
    return replace(incoming, base=_likeliest(versions, incoming).base)


def _likeliest(versions: list[Version], incoming: Incoming) -> Version:
    """Guesses which version the client held when the user made the edit.

    This may not be the latest, because the client can fetch again before it pushes.
    """
    changed_at = incoming.changed_at.timestamp() if incoming.changed_at else float("inf")

    def changes(version: Version) -> set[str]:
        base = Digests.in_base(version.base, incoming.uid)
        return base.differing(incoming.digests) if base else set()

    # If the app left our LAST-MODIFIED unchanged, that time identifies the version.
    with_that_time = [each for each in reversed(versions) if each.modified == changed_at]
    if with_that_time:
        return min(with_that_time, key=lambda each: len(changes(each)))

    held_then = [each for each in versions if each.given <= changed_at]
    just_after = [each for each in versions if 0 < each.given - changed_at <= _SLOW_CLOCK_SECONDS]
    if held_then:
        # If the file equals the version held then, the phone's clock may be slow, and the user may
        # have reopened a to-do that was done in a version fetched just afterwards.
        candidates = [held_then[-1], *(each for each in just_after if changes(each) <= CLOSING)]
    else:
        candidates = just_after or [versions[-1]]
    return next(filter(changes, candidates), candidates[0])
