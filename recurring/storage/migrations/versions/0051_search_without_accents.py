"""Empties the search index, whose words had their accents. The upkeep fills it again."""

from alembic import op

revision = "0051"
down_revision = "0050"


def upgrade() -> None:
    op.execute("UPDATE todos SET search_text_id = NULL WHERE search_text_id IS NOT NULL")
    op.execute("DELETE FROM search_texts")
