"""Giving a client a file, and noting which version it was given."""

from datetime import datetime

from flask import g

from recurring.accounts.tokens import Token
from recurring.dav.entries import Entry
from recurring.db import session
from recurring.todos.readings import Version, note_read


def hand_out(entry: Entry) -> str:
    served, touched_at = entry.served, entry.known.touched_at
    version = Version(int(touched_at.timestamp()) if touched_at else 0, served.base)
    g.setdefault("handed_out", {})[entry.uid] = version
    return served.text


def note_what_was_handed_out(token: Token, now: datetime) -> None:
    """Commits."""
    if handed_out := g.pop("handed_out", None):
        note_read(token, handed_out, now)
        session.commit()
