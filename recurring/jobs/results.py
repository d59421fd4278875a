"""Reads how tasks' latest runs went, for many tasks at once and without reading their whole logs.

A run has a "result" if it succeeded, failed or was dropped. One that is waiting, going or skipped
on purpose has none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cache

import sqlalchemy as sa
from sqlalchemy.orm import aliased, defer

from recurring.accounts.access import hides_automations
from recurring.i18n import _
from recurring.jobs.health import DROPPED
from recurring.storage.db import session
from recurring.storage.expressions import one_of, unindexed
from recurring.storage.many_ids import for_ids
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.wording import code_of

# Runs are found in the order in which they were due. One that is dropped while another is going is
# due later than that one, but ends earlier.
_MAY_BE_LAST = 2
# Any other result can hold an error's own words, which may name a host.
_ONLY_A_NUMBER = ("run.exit_status", "http.status", "run.timeout")


def recent_runs(task_ids: Collection[int], count: int) -> dict[int, list[Run]]:
    """Returns each task's latest runs that have a result, the last to end first, with one query.

    Their output and attempts are not read. The caller has checked that the tasks may be seen.
    """
    found = _runs_by_task(_latest(count), task_ids)
    return {task_id: runs[:count] for task_id, runs in found.items()}


def last_runs(task_ids: Collection[int], *, with_output: bool = False) -> dict[int, Run]:
    """Returns each task's last run that has a result, if it has one."""
    found = _runs_by_task(_latest(_MAY_BE_LAST, with_output=with_output), task_ids)
    return {task_id: runs[0] for task_id, runs in found.items()}


def last_successes(task_ids: Collection[int]) -> dict[int, Run]:
    """Returns each task's last successful run that its log still has."""
    found = _runs_by_task(_latest(1, only_successes=True), task_ids)
    return {task_id: runs[0] for task_id, runs in found.items()}


def ended_at(run: Run) -> datetime:
    """Returns when a run got its result. A silence or a dropped run has no end of its own."""
    return run.ended_at or run.due_at


def what_went_wrong(run: Run) -> str:
    """Says why a run did not succeed."""
    if run.reason in DROPPED:
        return _("It did not run. {why}", why=run.why)
    if run.reason in ("error", "timeout") and may_be_shown(run.result):
        return _("It failed: {result}.", result=run.result)
    return run.why or ""


def may_be_shown(result: str | None) -> bool:
    """Says whether the request may be told a run's result. Only a full grant is told every one."""
    return bool(result) and (not hides_automations() or code_of(result) in _ONLY_A_NUMBER)


def _runs_by_task(query: sa.Select[Run], task_ids: Collection[int]) -> dict[int, list[Run]]:
    if not task_ids:
        return {}
    by_task = defaultdict[int, list[Run]](list)
    for run in session.scalars(*for_ids(query, Task.id, task_ids)):
        by_task[run.task_id].append(run)
    for runs in by_task.values():
        runs.sort(key=lambda run: (ended_at(run), run.id), reverse=True)
    return by_task


# Building the statement costs more than running it for a few tasks.
@cache
def _latest(
    count: int, *, only_successes: bool = False, with_output: bool = False
) -> sa.Select[Run]:
    """Selects up to `count` of a task's scheduled runs, and as many of its others."""
    each = aliased(Run)
    its_own = sa.select(each.id).where(*_has_a_result(each, only_successes)).correlate(Task)
    # Each kind has an index that holds it in this order.
    scheduled = its_own.where(each.scheduled_for.is_not(None)).order_by(each.scheduled_for.desc())
    by_hand = its_own.where(each.scheduled_for.is_(None)).order_by(each.id.desc())
    both = [sa.select(kind.limit(count).subquery()) for kind in (scheduled, by_hand)]
    is_among_them = one_of(Run.id, sa.union_all(*both).scalar_subquery())
    query = sa.select(Run).select_from(Task).join(Run, is_among_them)
    if with_output:
        return query
    return query.options(defer(Run.output), defer(Run.attempts))


def _has_a_result(run: type[Run], only_successes: bool) -> Iterator[sa.ColumnElement[bool]]:
    """Yields the conditions for those runs of the enclosing query's task that have a result."""
    yield run.task_id == Task.id
    # A run keeps the owner that its task had at the time.
    yield unindexed(run.user_id) == Task.user_id
    # A job's run with no target is from when the task added to-dos. The status is wrapped so that
    # SQLite does not look for the runs by it.
    status = run.status + ""
    succeeded = (status == "succeeded") & (run.target.is_not(None) | ~Task.automation)
    if only_successes:
        yield succeeded
        return
    yield succeeded | (status == "failed") | run.reason.in_(DROPPED)
    # A cancelled run must not hide why its job is failing.
    yield run.reason.is_distinct_from("cancelled") | Task.health.is_distinct_from("failing")
