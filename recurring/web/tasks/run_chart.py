"""The bars of an automation's chart: every run that ended, and every one that was dropped."""

from collections.abc import Sequence
from typing import NamedTuple

from recurring.accounts.ownership import calendar_of
from recurring.jobs.health import DROPPED, occurrences_in
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task

MOST_BARS = 30


class Bar(NamedTuple):
    run: Run
    outcome: str


def bars(task: Task, runs: Sequence[Run]) -> list[Bar]:
    """Returns the bars, oldest first, for `runs` that are latest first."""
    found: list[Bar] = []
    for run in runs:
        if len(found) >= MOST_BARS:
            break
        outcome = "dropped" if run.reason in DROPPED else run.status
        if outcome in ("succeeded", "failed", "dropped"):
            found += [Bar(run, outcome)] * _occurrence_count(task, run)
    return list(reversed(found[:MOST_BARS]))


def _occurrence_count(task: Task, run: Run) -> int:
    """Returns how many occurrences a run stands for: more than one if it logs a stretch."""
    # A stretch can be counted only by the schedule that it was logged under.
    if not (run.through and run.created_at >= task.schedule_set_at and workable(task)):
        return 1
    place = calendar_of(task).place(task.zone)
    return occurrences_in(task.schedule, place, run.due_at, run.through)
