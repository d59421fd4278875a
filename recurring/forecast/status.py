"""How an account's automations and monitors stand: each one's condition, last run and next time.

It takes the same few statements for any number of jobs, and reads only their latest runs.
"""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.forecast.forecast import next_run_at
from recurring.jobs.results import recent_runs
from recurring.schedule.kinds.after_task import SUCCEEDS
from recurring.storage.db import session
from recurring.storage.expressions import folded_in_sql
from recurring.storage.many_ids import among
from recurring.storage.paging import Page
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.run import QUEUED, RETRYING, RUNNING, Run
from recurring.tasks.task import FAILING, IN_TROUBLE, Task, many_tasks
from recurring.todos.lists import TodoList

PAGE_SIZE = 100
RECENT_RUNS = 20
TROUBLES = ("stopped", "failing")
"""The conditions that need a person."""
_AWAITS_SUCCESS = Task.after_task_id.is_not(None) & Task.schedule.contains(f" {SUCCEEDS}")


class JobStatus(NamedTuple):
    """How one automation or monitor stands."""

    task: Task
    condition: str
    """One of "stopped", "failing", "retrying", "held", "late", "ok", "new", "paused", "finished".

    A monitor is "late" from when its ping is due until its grace ends. A job is "new" until its
    first result. One is "held" while a job that must succeed before it is in trouble.
    """
    recent: list[Run]
    """Its latest runs that have a result, the last first, with no output or attempts."""
    running_since: datetime | None
    """When the run that is going began, or when a monitored job said that it had."""
    queued: Run | None
    """The run that waits to retry, or to start."""
    next_at: datetime | None

    @property
    def last_run(self) -> Run | None:
        return self.recent[0] if self.recent else None

    @property
    def is_in_trouble(self) -> bool:
        return self.condition in TROUBLES


def statuses(
    user: User, now: datetime, *which: sa.ColumnElement[bool], number: int = 1
) -> Page[JobStatus]:
    """Returns a page of the jobs that meet `which`: those in trouble first, then by list and title.

    A grant for some lists narrows it, but whether the grant may learn of jobs at all is for the
    caller to say.
    """
    list_name = sa.select(folded_in_sql(TodoList.name)).where(TodoList.id == Task.list_id)
    in_order = _jobs(user, *which).order_by(
        sa.case((IN_TROUBLE, 0), else_=1),
        list_name.scalar_subquery().nulls_last(),
        Task.state != "active",
        folded_in_sql(Task.title),
        Task.id,
    )
    # One row more than fits shows whether there is a next page.
    on_page = in_order.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    found = session.execute(on_page.with_only_columns(Task.id, _condition(user, now))).all()
    conditions = dict(found[:PAGE_SIZE])
    if not conditions:
        return Page([], number, has_more=False)

    tasks = {each.id: each for each in many_tasks(_jobs(user, among(Task.id, conditions)))}
    load_leaders(tasks.values())
    recent = recent_runs(tasks, RECENT_RUNS)
    running = _runs_by_task(RUNNING, among(Run.task_id, tasks))
    queued = _runs_by_task(QUEUED, among(Run.task_id, tasks))
    jobs = []
    for id, condition in conditions.items():
        # It may have been deleted between the two queries.
        if task := tasks.get(id):
            began = running[id].started_at if id in running else _reported_start(task, now)
            next_at = next_run_at(task, now)
            runs = recent.get(id, [])
            jobs.append(JobStatus(task, condition, runs, began, queued.get(id), next_at))
    return Page(jobs, number, has_more=len(found) > PAGE_SIZE)


def tallies(
    user: User, now: datetime, *which: sa.ColumnElement[bool]
) -> dict[int | None, Counter[str]]:
    """Returns how many of all the jobs that meet `which` are in each condition, by list id."""
    columns = (Task.list_id, _condition(user, now).label("condition"))
    jobs = _jobs(user, *which).with_only_columns(*columns).subquery().c
    counting = sa.select(jobs.list_id, jobs.condition, sa.func.count()).group_by(*jobs)
    found: dict[int | None, Counter[str]] = {}
    for list_id, condition, count in session.execute(counting):
        found.setdefault(list_id, Counter())[condition] = count
    return found


def start_lapses_at(task: Task) -> datetime | None:
    """Returns when a monitored job that said that it began is no longer taken to be running."""
    if task.grace and task.ping_started_at:
        return task.ping_started_at + timedelta(seconds=task.grace)
    return None


def _jobs(user: User, *which: sa.ColumnElement[bool]) -> sa.Select[Task]:
    return visible(Task, user).where(Task.automation, *which)


def _condition(user: User, now: datetime) -> sa.ColumnElement[str]:
    # A monitor that awaits its first ping is paused, and no other pause has a reason.
    is_paused = (Task.state == "paused") & Task.stopped_because.is_(None)
    is_awaited = Task.grace.is_not(None) & (Task.state == "active") & (Task.next_run_at <= now)
    its_runs = sa.exists().where(Run.task_id == Task.id)
    is_retrying = its_runs.where(RETRYING) | its_runs.where(RUNNING, Run.attempts.is_not(None))
    return sa.case(
        (Task.state == "stopped", "stopped"),
        (FAILING, "failing"),
        (is_retrying, "retrying"),
        (is_paused, "paused"),
        (is_awaited, "late"),
        (_AWAITS_SUCCESS & Task.after_task_id.in_(_holding_up(user)), "held"),
        (Task.state == "finished", "finished"),
        (Task.health.is_(None), "new"),
        else_="ok",
    )


def _holding_up(user: User) -> sa.Select[int]:
    """Selects the jobs that are in trouble, and all along each chain that waits for them."""
    in_trouble = _jobs(user, IN_TROUBLE).with_only_columns(Task.id).correlate(None)
    found = in_trouble.cte(recursive=True)
    waiting = sa.select(Task.id).where(Task.after_task_id == found.c.id, _AWAITS_SUCCESS)
    return sa.select(found.union(waiting.correlate(None)).c.id)


def _runs_by_task(*which: sa.ColumnElement[bool]) -> dict[int, Run]:
    # A worker may have changed a run that this session has already read.
    query = sa.select(Run).where(*which).execution_options(populate_existing=True)
    return {run.task_id: run for run in session.scalars(query)}


def _reported_start(task: Task, now: datetime) -> datetime | None:
    lapses_at = start_lapses_at(task)
    if lapses_at and now < lapses_at:
        return task.ping_started_at
    return None
