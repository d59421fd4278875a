"""Limits the work in one batch, because a batch holds its locks until it commits.

On SQLite that lock blocks every other writer.
"""

import time
from datetime import datetime

from recurring.engine.claimed import Claimed
from recurring.engine.planning.plan import Plan
from recurring.occurrences.series import Due

TODOS = 2000
CHARACTERS = 500_000
# This is the thread's own CPU time, so that a busy machine does not make batches smaller.
SECONDS = 0.15


class Budget:
    """Counts what a batch has used of its to-dos, characters and time."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self._cpu_deadline = time.thread_time() + SECONDS
        self._wall_deadline = time.monotonic() + SECONDS
        self._todos = 0
        self._characters = 0

    @property
    def is_spent(self) -> bool:
        if self._todos >= TODOS or self._characters >= CHARACTERS:
            return True
        # CPU time cannot run out before wall time does, and the wall clock is far cheaper to read.
        if time.monotonic() <= self._wall_deadline:
            return False
        left = self._cpu_deadline - time.thread_time()
        self._wall_deadline = time.monotonic() + left
        return left < 0

    def take(self, task: Claimed, due: Due, plan: Plan) -> Plan:
        """Counts a plan against the budget, and returns the plan to carry out.

        If this plan alone would write more than `CHARACTERS`, only its first part is returned.
        """
        size = len(task.title) + len(task.notes) + len(task.checklist) + len(task.tags)
        count = len(plan.run)
        self._todos += count
        self._characters += size * count
        if count > 1 and size * count > CHARACTERS:
            affordable = max(CHARACTERS // size, 1)
            return _first_part(due, plan, affordable, self._now)
        return plan


def _first_part(due: Due, plan: Plan, count: int, now: datetime) -> Plan:
    """Returns a plan that runs only `count` occurrences, and leaves the task due for the rest."""
    run = plan.run[:count]
    following = plan.run[count]
    turns = due.turns
    if turns:
        _, turns = turns.give_out([each.wall for each in run])
    return plan._replace(
        run=run,
        assignees=plan.assignees[:count],
        skipped=[each for each in plan.skipped if each.first.at < following.at],
        leaves=due._replace(pending=following, owed=False, turns=turns),
        wake_at=min(following.at, now),
        finished=False,
    )
