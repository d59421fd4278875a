"""Makes one index of the two on a task's owner, since every tick writes to both."""

from alembic import op

revision = "0056"
down_revision = "0055"


def upgrade() -> None:
    op.drop_index("ix_tasks_owners_due", "tasks")
    op.drop_index("ix_tasks_user_id", "tasks")
    op.create_index("ix_tasks_user_id_wake_at", "tasks", ["user_id", "wake_at"])
