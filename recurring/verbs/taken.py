"""Writes the runs and the to-dos of occurrences that are taken ahead of their time."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.judging import owe_ticks
from recurring.accounts.ownership import calendar_of
from recurring.changes import recording
from recurring.engine.next_run import NextRuns, set_each
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.shown import Untaken
from recurring.i18n import ngettext
from recurring.invalid import Invalid
from recurring.occurrences.making import todo_values
from recurring.occurrences.record import run_values
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import set_turns
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

TAKEN_LIMIT = 500


def add_todos(wanted: Sequence[Untaken], now: datetime) -> Sequence[Todo]:
    """Takes forecast occurrences: records them, makes their to-dos and moves the next runs on."""
    if not wanted:
        return []
    rows = [
        todo_row(task, each, Forecast.if_kept_up(task, now).whose(each), now)
        for task, each in wanted
    ]
    log([taken_run(task, each, bool(task.turns), now) for task, each in wanted], now)
    added = store_todos(rows)
    set_each(list(dict.fromkeys(each.task for each in wanted)), now, NextRuns.follow_taking)
    return added


def todo_row(task: Task, each: Expected, assignee_id: int | None, now: datetime) -> dict[str, Any]:
    values = todo_values(calendar_of(task), task, each.occurrence, not each.timed, now)
    return values | {"assignee_id": assignee_id}


def store_todos(rows: bulk.Rows) -> Sequence[Todo]:
    """Adds the to-dos of `todo_row`, as ones that a person has touched. Returns them in order."""
    ids = [
        id for (id,) in store.add_new([{**row, "touched_at": row["created_at"]} for row in rows])
    ]
    recording.made(Todo, ids)
    todos = session.scalars(sa.select(Todo).where(among(Todo.id, ids)).order_by(Todo.id)).all()
    owe_ticks(todos)
    return todos


def run_row(task: Task, each: Expected, status: str, now: datetime) -> dict[str, Any]:
    return run_values(calendar_of(task), task, each.occurrence, not each.timed, status, now)


def taken_run(task: Task, each: Expected, uses_a_turn: bool, now: datetime) -> dict[str, Any]:
    """Returns the run of a taken occurrence. If that uses a turn, the task's turns have begun."""
    if uses_a_turn:
        set_turns(task, task.its_turns._replace(has_begun=True))
    return run_row(task, each, "succeeded", now) | {"owes_turn": uses_a_turn}


def log(runs: bulk.Rows, now: datetime) -> None:
    """Adds the runs. Raises Invalid if a task would have over `TAKEN_LIMIT` ahead of their time."""
    counts = Counter(run["task_id"] for run in runs)
    ahead = sa.select(Run.task_id).where(among(Run.task_id, counts), Run.scheduled_for > now)
    counts.update(session.scalars(ahead))
    if max(counts.values()) > TAKEN_LIMIT:
        raise Invalid(
            "scheduled_for",
            ngettext(
                "Only {count} upcoming one can be changed in advance. Change the schedule instead.",
                "Only {count} upcoming ones can be changed ahead of time. Change the "
                "schedule instead.",
                TAKEN_LIMIT,
            ),
        )
    recording.added(Run, [id for (id,) in bulk.insert_new(Run, runs, Run.id)])
