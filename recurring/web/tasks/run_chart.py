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
    """`runs` are latest first, and the bars oldest first. A stretch has one for each time."""
    place, found = calendar_of(task).place(task.zone), list[Bar]()
    for run in runs:
        outcome = "dropped" if run.reason in DROPPED else run.status
        if outcome in ("succeeded", "failed", "dropped") and len(found) < MOST_BARS:
            is_stretch = run.through and run.created_at >= task.schedule_set_at and workable(task)
            times = (
                occurrences_in(task.schedule, place, run.due_at, run.through) if is_stretch else 1
            )
            found += [Bar(run, outcome)] * times
    return found[:MOST_BARS][::-1]
