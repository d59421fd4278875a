"""Brings the search index up to date. The hourly upkeep does this, so that no tick pays for it."""

import hashlib
from collections.abc import Collection, Iterator

import sqlalchemy as sa

from recurring.accounts.user import Owner
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.expressions import folded_in_sql
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.todos import store
from recurring.todos.checklist.searching import searched_text
from recurring.todos.search_index import MAY_BE_PHRASED, SearchText, owner_token
from recurring.todos.todo import NOT_INDEXED, Todo

_IS_WANTED = (NOT_INDEXED, ~MAY_BE_PHRASED)
_IS_UNUSED = ~sa.exists().where(Todo.search_text_id == SearchText.id)
_TEXTS_AT_ONCE = 200


def update_index() -> Iterator[None]:
    """Indexes closed to-dos, and erases texts that none has. Commits and yields after each batch.

    It passes over an owner who is locked. Their to-dos are searched directly until the next time.
    """
    yield from _index_closed_todos()
    yield from _erase_unused_texts()


def _index_closed_todos() -> Iterator[None]:
    in_order = (Todo.user_id, Todo.id)
    waiting = sa.select(*in_order).where(*_IS_WANTED).order_by(*in_order).limit(store.PIECE_TODOS)
    last = (0, 0)
    while batch := session.execute(waiting.where(sa.tuple_(*in_order) > last)).all():
        last = (batch[-1].user_id, batch[-1].id)
        left = {id for _, id in batch}
        # A batch of long texts takes several transactions.
        while left:
            is_ours = among(Todo.user_id, _lock_free_owners({id for id, _ in batch}))
            ids = next(store.pieces(among(Todo.id, left), is_ours, *_IS_WANTED), [])
            _index(ids)
            session.commit()
            yield
            left = {id for id in left if ids and id > ids[-1]}


def _index(ids: Collection[int]) -> None:
    """Points each of these locked to-dos at its text, which is added if it is new."""
    title = sa.type_coerce(Todo.title, sa.Text)
    notes = sa.type_coerce(Todo.notes, sa.Text)
    whole = title + "\n" + notes + "\n" + searched_text(Todo.checklist) + "\n" + Todo.tags
    # The database folds it, as it does for the words of a search.
    query = sa.select(Todo.id, Todo.user_id, Todo.tags, folded_in_sql(whole))
    keys = {}
    texts = {}
    for id, owner_id, tags, words in session.execute(query.where(among(Todo.id, ids))):
        digest = hashlib.blake2b(
            f"{owner_id}\0{tags}\0{words}".encode(), digest_size=16
        ).hexdigest()
        keys[id] = digest
        texts[digest] = {
            "digest": digest,
            "user_id": owner_id,
            "owner_token": owner_token(owner_id),
            "tags": tags,
            "words": words,
        }
    if not texts:
        return
    stored = sa.select(SearchText.digest, SearchText.id).where(SearchText.digest.in_(texts))
    text_ids = dict(session.execute(stored).all())
    new = [text for digest, text in texts.items() if digest not in text_ids]
    text_ids.update(bulk.insert_new(SearchText, new, SearchText.digest, SearchText.id))
    store.point_at_texts({id: text_ids[digest] for id, digest in keys.items()})


def _erase_unused_texts() -> Iterator[None]:
    unused = sa.select(SearchText.user_id, SearchText.id).where(_IS_UNUSED)
    unused = unused.order_by(SearchText.id).limit(_TEXTS_AT_ONCE)
    last_id = 0
    while batch := session.execute(unused.where(SearchText.id > last_id)).all():
        last_id = batch[-1].id
        owner_ids = _lock_free_owners({id for id, _ in batch})
        these = among(SearchText.id, [id for owner_id, id in batch if owner_id in owner_ids])
        # Another process may have used one of them again before the lock was taken.
        session.connection().execute(sa.delete(SearchText).where(these, _IS_UNUSED))
        session.commit()
        yield


def _lock_free_owners(ids: Collection[int]) -> set[int]:
    """Locks the owners that nobody else has, which guards their texts. Returns their ids."""
    owners = sa.select(Owner.id).where(among(Owner.id, ids))
    return set(session.scalars(locked(owners, skip=True)))
