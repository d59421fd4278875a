"""How much one batch may do. It holds its locks meanwhile, and on SQLite that is everyone's."""

import time
from datetime import datetime

from recurring.engine.claimed import Claimed
from recurring.engine.plan import Plan
from recurring.occurrences.series import Due

TODOS = 2000
CHARACTERS = 500_000
# Of this thread's own time, so that a busy machine does not make batches smaller.
SECONDS = 0.15


class Budget:
    def __init__(self, now: datetime) -> None:
        self._now, self._ends = now, time.thread_time() + SECONDS
        self._not_before = time.monotonic() + SECONDS
        self._todos = self._characters = 0

    @property
    def is_spent(self) -> bool:
        is_full = self._todos >= TODOS or self._characters >= CHARACTERS
        # The first clock is far cheaper to read.
        return is_full or (time.monotonic() > self._not_before and time.thread_time() > self._ends)

    def take(self, task: Claimed, due: Due, plan: Plan) -> Plan:
        """Gives the plan or, if that alone is over the budget, its first part."""
        each = len(task.title) + len(task.notes) + len(task.checklist) + len(task.tags)
        self._todos += (count := len(plan.run))
        self._characters += each * count
        if count > 1 and each * count > CHARACTERS:
            return _first_part(due, plan, max(CHARACTERS // each, 1), self._now)
        return plan


def _first_part(due: Due, plan: Plan, count: int, now: datetime) -> Plan:
    """It leaves the task due, with the first of the rest pending."""
    run, following, turns = plan.run[:count], plan.run[count], due.turns
    if turns:
        turns = turns.give_out([each.wall for each in run])[1]
    return plan._replace(
        run=run,
        assignees=plan.assignees[:count],
        skipped=[each for each in plan.skipped if each.first.at < following.at],
        leaves=due._replace(pending=following, owed=False, turns=turns),
        wake_at=min(following.at, now),
        finished=False,
    )
