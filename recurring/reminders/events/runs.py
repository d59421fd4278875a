"""Notes the runs that a transaction ends, and works out their events."""

from collections.abc import Collection, Iterable, Iterator

import sqlalchemy as sa

from recurring.reminders.events.event import Event, instant_text
from recurring.storage.db import session
from recurring.storage.many_ids import for_ids
from recurring.storage.session_state import state_of
from recurring.tasks.run import Run
from recurring.tasks.task import Task

_ENDED = ("succeeded", "failed")
# The run of an occurrence that made a to-do has succeeded too, but has no target.
_IS_A_JOBS = Run.target.is_not(None) | (Run.reason == "silent")
_DETAILS = (
    sa.select(Run.id, Run.user_id, Run.task_id, Task.title, Task.list_id, Run.status, Run.reason)
    .add_columns(Run.result, Run.scheduled_for, Run.started_at, Run.ended_at)
    .join_from(Run, Task)
    .where(Run.status.in_(_ENDED), _IS_A_JOBS)
    .order_by(Run.due_at, Run.id)
)


def note_logged(ids: Iterable[int]) -> None:
    """Notes runs that were written in bulk, and may have ended. Objects are noted as they flush."""
    state_of(session).uncommitted.run_ids.update(ids)


@sa.event.listens_for(Run, "after_insert")
@sa.event.listens_for(Run, "after_update")
def _note_object(_mapper: object, _connection: object, run: Run) -> None:
    if any(status in _ENDED for status in sa.inspect(run).attrs.status.history.added):
        note_logged([run.id])


def ended(ids: Collection[int]) -> Iterator[tuple[int, Event]]:
    """Yields the owner's id and the event of each of these runs that ended a job's work."""
    if not ids:
        return
    for run in session.connection().execute(*for_ids(_DETAILS, Run.id, ids)).all():
        told = {
            "id": run.id,
            "status": run.status,
            "reason": run.reason,
            "scheduled_for": instant_text(run.scheduled_for),
            "started_at": instant_text(run.started_at),
            "ended_at": instant_text(run.ended_at),
        }
        facts = {"title": run.title, "task_id": run.task_id, "list_id": run.list_id, "run": told}
        yield run.user_id, Event("run.ended", f"task {run.task_id}", run.result, facts)
