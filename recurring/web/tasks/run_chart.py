"""The bars of an automation's run chart: one for each succeeded, failed or dropped run."""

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


def bars(task: Task, runs: Sequence[Run], most: int = MOST_BARS) -> list[Bar]:
    """Returns the bars, oldest first. `runs` must be ordered latest first."""
    found: list[Bar] = []
    for run in runs:
        if len(found) >= most:
            break
        # A person chose to end it, so it neither succeeded nor failed.
        if run.reason == "cancelled":
            continue
        outcome = "dropped" if run.reason in DROPPED else run.status
        if outcome in ("succeeded", "failed", "dropped"):
            found += [Bar(run, outcome)] * _occurrence_count(task, run, most)
    return list(reversed(found[:most]))


def _occurrence_count(task: Task, run: Run, most: int) -> int:
    """Returns how many occurrences a run covers, up to `most`. With `through`, it has several."""
    # Counting a range needs the schedule that was in force when it was logged, so give up if the
    # schedule has changed since or is unusable.
    if not (run.through and run.created_at >= task.schedule_set_at and workable(task)):
        return 1
    place = calendar_of(task).place(task.zone)
    return occurrences_in(task.schedule, place, run.due_at, run.through, most)
