"""The search index of closed to-dos. It starts empty, and the upkeep fills it."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op
from sqlalchemy.exc import DBAPIError

revision = "0034"
down_revision = "0033"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_NOT_INDEXED = "search_text_id IS NULL AND state <> 'open' AND deleted_at IS NULL"
_FTS5 = (
    """CREATE VIRTUAL TABLE search_trigrams USING fts5(
        owner_token, words, content=search_texts, content_rowid=id,
        tokenize='trigram case_sensitive 1', detail=none, columnsize=0
    )""",
    """CREATE TRIGGER search_text_added AFTER INSERT ON search_texts BEGIN
        INSERT INTO search_trigrams (rowid, owner_token, words)
        VALUES (new.id, new.owner_token, new.words);
    END""",
    """CREATE TRIGGER search_text_erased AFTER DELETE ON search_texts BEGIN
        INSERT INTO search_trigrams (search_trigrams, rowid, owner_token, words)
        VALUES ('delete', old.id, old.owner_token, old.words);
    END""",
)


def upgrade() -> None:
    op.create_table(
        "search_texts",
        sa.Column("id", _ID, nullable=False),
        sa.Column("user_id", _ID, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("owner_token", sa.Text(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_search_texts"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="fk_search_texts_user_id", ondelete="CASCADE"
        ),
        sa.UniqueConstraint("digest", name="uq_search_texts_digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_search_texts_user_id", "search_texts", ["user_id"])
    op.add_column("todos", sa.Column("search_text_id", _ID, nullable=True))
    _index_todos("ix_todos_text", ["search_text_id", "id"], "search_text_id IS NOT NULL")
    _index_todos("ix_todos_not_indexed", ["user_id", "id"], _NOT_INDEXED)
    if op.get_bind().dialect.name == "sqlite":
        for statement in _FTS5:
            op.execute(statement)
    else:
        _index_with_pg_trgm()


def _index_todos(name: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, "todos", columns, postgresql_where=condition, sqlite_where=condition)


def _index_with_pg_trgm() -> None:
    # A host may lack the extension, or not allow it. A search then reads the account's own texts.
    with suppress(DBAPIError), op.get_bind().begin_nested():
        op.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        op.execute("CREATE INDEX search_trigrams ON search_texts USING gin (words gin_trgm_ops)")
