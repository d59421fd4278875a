"""Noting which version of a file a client is given, and telling later which one it has changed."""

from dataclasses import replace
from datetime import datetime

from flask import g

from recurring.accounts.credentials.tokens import Token
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.putting.incoming import Incoming
from recurring.dav.vtodo import UNTOUCHED
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.todos.caldav.readings import Version, note_read, versions_read_by

# Seconds by which a phone's clock may be slow.
_SLOW_BY = 300
_OF_A_TICK = {"state", "closed_at"}


def hand_out(entry: Entry) -> str:
    served, modified = entry.served, entry.known.touched_at or UNTOUCHED
    g.setdefault("handed_out", {})[entry.uid] = int(modified.timestamp()), served.base
    return served.text


@if_writable()
def note_what_was_handed_out(token: Token, now: datetime) -> None:
    """Commits."""
    if handed_out := g.pop("handed_out", None):
        given = int(now.timestamp())
        note_read(token, {uid: Version(given, *each) for uid, each in handed_out.items()}, now)
        session.commit()


def note_made(token: Token, incoming: Incoming, now: datetime) -> None:
    made = Version(int(now.timestamp()), 0, incoming.digests.as_base(incoming.uid))
    note_read(token, {incoming.uid: made}, now)


def with_its_base(token: Token, incoming: Incoming) -> Incoming:
    """For a client that drops the line. It may have read again since it made its change."""
    if incoming.base_digests:
        return incoming
    versions = versions_read_by(token, incoming.uid)
    stamp = incoming.changed_at.timestamp() if incoming.changed_at else float("inf")

    def changes(version: Version) -> set[str]:
        base = Digests.in_base(version.base, incoming.uid)
        return base.differing(incoming.digests) if base else set()

    if with_our_stamp := [each for each in reversed(versions) if each.modified == stamp]:
        return replace(incoming, base=min(with_our_stamp, key=lambda n: len(changes(n))).base)
    likely = [each for each in versions if each.given <= stamp][-1:]
    # A file that changes nothing may be an untick from a slow clock. It is taken for no more.
    just_after = (each for each in versions if stamp < each.given <= stamp + _SLOW_BY)
    likely += [each for each in just_after if not likely or changes(each) <= _OF_A_TICK]
    meant = next(filter(changes, likely), None) or next(iter(likely or versions[-1:]), None)
    return replace(incoming, base=meant.base if meant else "")
