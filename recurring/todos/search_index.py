"""The index of closed to-dos' words, which keeps a search quick however long the history is.

Repeats share their text, so each of an owner's distinct texts is stored once, and a to-do points at
its text. The database's own text index covers those: FTS5 on SQLite, and pg_trgm on a PostgreSQL
that has it. `search_indexing.py` fills it. A to-do that points at no text is searched directly.
"""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.ownership import Owned
from recurring.accounts.reach import Reach
from recurring.accounts.user import User
from recurring.changes.revisions import revisions_seen_by
from recurring.i18n.alphabet import folded
from recurring.storage.db import on_sqlite
from recurring.storage.model import FRESH_IDS
from recurring.todos.todo import Todo
from recurring.wording import MARK

MAY_BE_PHRASED = Todo.notice_about.is_not(None) | Todo.title.startswith(MARK)
"""Phrases read differently to each reader, so these to-dos are never indexed."""


class SearchText(Owned):
    """What one or more of an owner's closed to-dos say. It is added and erased, never changed."""

    __tablename__ = "search_texts"
    __table_args__ = (sa.UniqueConstraint("digest"), sa.Index(None, "user_id"), FRESH_IDS)
    shareable = True
    # Nothing that a person is shown changes with it, so it raises no revision.
    owner_columns = ()

    # Of its owner, tags and words.
    digest: Mapped[str]
    # The owner as one token, by which FTS5 passes over everyone else's texts.
    owner_token: Mapped[str]
    tags: Mapped[str]
    # The title, notes, checklist and tags, in lower case and with no accents.
    words: Mapped[str]

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        # A text is only ever a way to its to-dos, which are narrowed in turn.
        return reach.has_owner(row.user_id)


# The migration makes this FTS5 table, and the triggers on `search_texts` that keep it up to date.
_TRIGRAMS = sa.table("search_trigrams", sa.column("rowid"), sa.column("search_trigrams"))
_PRIVATE_USE = 0xE000


def owner_token(owner_id: int) -> str:
    """Returns a trigram of private-use characters. Two owners who share one only lose speed."""
    return "".join(chr(_PRIVATE_USE + (owner_id >> shift) % 4096) for shift in (0, 12, 24))


def may_have(words: Iterable[str], user: User) -> sa.ColumnElement[bool]:
    """Returns a condition that is true of all the account's texts with these words, and few more.

    PostgreSQL needs none, since it uses its index for a plain LIKE.
    """
    trigrams = {trigram for word in words for trigram in _trigrams_in(folded(word))}
    if not trigrams or not on_sqlite():
        return sa.true()
    tokens = [owner_token(id) for id in revisions_seen_by(user)]
    any_owner = " OR ".join(map(_quoted, tokens))
    query = " AND ".join([f"({any_owner})", *map(_quoted, sorted(trigrams))])
    matching = sa.select(_TRIGRAMS.c.rowid).where(_TRIGRAMS.c.search_trigrams.match(query))
    return SearchText.id.in_(matching)


def _trigrams_in(word: str) -> list[str]:
    return [word[start : start + 3] for start in range(len(word) - 2)]


def _quoted(token: str) -> str:
    """Returns the token as an FTS5 string, in which nothing is syntax."""
    return '"{}"'.format(token.replace('"', '""'))
