"""Which account left each of the lines that are kept for CalDAV clients."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("dav_resources", sa.Column("kept_by", INTEGER))
    for name in ("kept_for_others", "alarms"):
        column = sa.Column(name, sa.JSON(), nullable=False, server_default="{}")
        op.add_column("dav_resources", column)
    _credit_each_to_its_first_writer()


def _credit_each_to_its_first_writer() -> None:
    resources = sa.table(
        "dav_resources",
        sa.column("id"),
        sa.column("kept"),
        sa.column("kept_by"),
        sa.column("sent", sa.JSON()),
    )
    connection = op.get_bind()
    tokens = connection.execute(sa.text("SELECT id, user_id FROM tokens"))
    account_of = {str(id): user_id for id, user_id in tokens}
    with_lines = sa.select(resources.c.id, resources.c.sent).where(resources.c.kept != "")
    for id, sent in connection.execute(with_lines).all():
        if writers := [account_of[token] for token in sent if token in account_of]:
            connection.execute(
                resources.update().where(resources.c.id == id).values(kept_by=writers[0])
            )
