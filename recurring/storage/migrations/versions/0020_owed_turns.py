"""That a taken occurrence owes its turn is said by its run, and no longer by its task."""

import json
from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

# A run may have been moved this far, by new holidays, from the time that its task noted.
FURTHEST = timedelta(days=21)

tasks = sa.table("tasks", sa.column("id"), sa.column("turn_progress"), sa.column("handled"))
runs = sa.table(
    "runs",
    sa.column("id"),
    sa.column("task_id"),
    sa.column("wall", sa.DateTime),
    sa.column("ahead", sa.Boolean),
    sa.column("owes_turn", sa.Boolean),
)


def upgrade() -> None:
    op.add_column(
        "runs", sa.Column("owes_turn", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    connection = op.get_bind()
    with_turns = tasks.select().where(tasks.c.turn_progress.is_not(None))
    for id, progress, handled in connection.execute(with_turns).all():
        place, week, taken = json.loads(progress)
        walls = _mark_runs(connection, id, [datetime.fromisoformat(each) for each in taken])
        cache = [*(handled or "").split(), *(f"turn/{wall.isoformat()}" for wall in walls)]
        values = {"turn_progress": json.dumps([place, week]), "handled": " ".join(cache) or None}
        connection.execute(tasks.update().where(tasks.c.id == id).values(values))


def _mark_runs(connection: sa.Connection, task_id: int, taken: list[datetime]) -> list[datetime]:
    """Marks the run of each taken time, or else the nearest that was moved. Returns their times."""
    if not taken:
        return []
    its = sa.select(runs.c.id, runs.c.wall, runs.c.ahead).where(runs.c.task_id == task_id)
    found = connection.execute(its.where(runs.c.wall.is_not(None))).all()
    marked = {run.id: run.wall for run in found if run.wall in taken}
    for wall in sorted(set(taken) - set(marked.values())):
        free = [run for run in found if run.ahead and run.id not in marked]
        near = sorted((abs(run.wall - wall), run.id, run.wall) for run in free)
        if near and near[0][0] <= FURTHEST:
            _, id, moved_to = near[0]
            marked[id] = moved_to
    connection.execute(runs.update().where(runs.c.id.in_(marked)).values(owes_turn=True))
    return sorted(marked.values())
