"""Keeps a to-do that an app moves, as a copy under a new UID, to a list that it cannot add to.

The copy is ignored, so the DELETE of the original must not stand, whichever of them comes first.
With no UID in common, a copy is known by its title, or by the one that its base line names.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.access import tick_only
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import visible
from recurring.changes.receipts import Receipt
from recurring.dav.content import Digests, digest, title_digest
from recurring.dav.entries import Entry
from recurring.dav.finding import entry_of_todo
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.last_write import MOVE_TAKES
from recurring.dav.vtodo import BASE
from recurring.storage.db import session
from recurring.todos.caldav.synced import Hidden
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical.values import text_in


def deleted_original(token: Token, copy: Incoming, now: datetime) -> Entry | None:
    """Returns the to-do that this client has just deleted, and that the file is a copy of."""
    its_own = (Hidden.user_id == token.user_id, Hidden.token_id == token.id, Hidden.was_open)
    is_still_gone = Hidden.closed_at == sa.func.coalesce(Todo.deleted_at, Todo.closed_at)
    deleted = (
        visible(Todo, token.user, deleted_too=True)
        .join(Hidden, Hidden.todo_id == Todo.id)
        .where(*its_own, is_still_gone, Hidden.closed_at > now - MOVE_TAKES)
        .order_by(Hidden.id.desc())
    )
    titles = _titles_of(copy)
    for id, title in session.execute(deleted.with_only_columns(Todo.id, Todo.title)).all():
        if title_digest(title) in titles:
            return entry_of_todo(token.user, session.get_one(Todo, id))
    return None


def note_copy(token: Token, copy: Incoming, restored: Entry | None, now: datetime) -> None:
    """Remembers an ignored file, in case the DELETE of its original is still to come.

    That can be so even if it has `restored` a to-do, which may only have had the same title.
    """
    titles = "".join(f"<{each}>" for each in sorted(_titles_of(copy)))
    key = f"{_prefix(token)}{digest(copy.uid)} {titles} not [{restored and restored.key}]"
    session.merge(Receipt(user_id=token.user_id, key=key, created_at=now))


def take_copy_of(token: Token, entry: Entry, now: datetime) -> bool:
    """Says whether this client's copy of the entry was ignored. Each copy counts once."""
    if not tick_only(token.user_id).list_ids:
        return False
    copies = sa.select(Receipt).where(
        Receipt.user_id == token.user_id,
        Receipt.created_at > now - MOVE_TAKES,
        Receipt.key.startswith(_prefix(token)),
        Receipt.key.contains(f"<{title_digest(entry.content.title)}>"),
        ~Receipt.key.endswith(f"[{entry.key}]", autoescape=True),
    )
    copy = session.scalar(copies.limit(1))
    if copy:
        session.delete(copy)
    return copy is not None


def _prefix(token: Token) -> str:
    return f"copy by token {token.id}: "


def _titles_of(copy: Incoming) -> set[str]:
    """Returns the digests of a file's title, and of the one that it was served with, if known."""
    served = Digests.in_any_base(text_in(copy.todo, BASE))
    return {each.title for each in (copy.digests, served) if each}
