"""Sorts a follower's triggers into those that are handled and those that are waiting."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.changes.record import UNDO_LASTS
from recurring.occurrences.moving import Records
from recurring.occurrences.triggers import (
    Trigger,
    cause_of,
    in_force,
    read_triggers,
    spaced,
    write_triggers,
)
from recurring.schedule import Place, stored
from recurring.schedule.kinds.after_task import AfterTask
from recurring.tasks.task import Task

# Undo can erase the to-do of a handled trigger, which then waits again. This many are kept for it.
_HANDLED_KEPT = 20


class Triggers(NamedTuple):
    """A follower's triggers, each with its occurrence under the present schedule and calendar."""

    handled: list[Trigger]
    waiting: list[Trigger]
    others: list[Trigger]
    """Those of the task's previous leader, which are kept in case that change is undone."""

    @classmethod
    def of(
        cls, task: Task, records: Records, place: Place, now: datetime, new: Sequence[Trigger] = ()
    ) -> "Triggers":
        """Returns the task's stored triggers, and the `new` ones as waiting."""
        rule = stored(task.schedule).rule
        cause = cause_of(task.schedule)
        others = [each for each in read_triggers(task.triggers) if each.cause != cause]
        own = in_force(task.triggers, task.schedule)
        if not isinstance(rule, AfterTask) or not (own or new):
            return cls([], [], others)

        its_records = records.of(task, min(map(start_of_trigger, [*own, *new])))
        # A change of zone leaves a record either its instant or its local time.
        by_time = {time: record for record in its_records for time in record.occurrence}
        passed = []
        taken = []
        waiting = []
        for each in own:
            record = by_time.get(each.occurrence.at) or by_time.get(each.occurrence.wall)
            if record is None:
                waiting.append(each)
            elif record.occurrence.at > now:
                taken.append(each._replace(occurrence=record.occurrence))
            elif record.created_at > now - UNDO_LASTS:
                passed.append(each._replace(occurrence=record.occurrence))
        in_use = [record.occurrence for record in its_records]
        waiting = spaced([*waiting, *new], rule, place, in_use)
        return cls(passed[-_HANDLED_KEPT:] + taken, waiting, others)

    def after_a_pause(self, task: Task, ended: datetime, place: Place) -> list[Trigger]:
        """Returns the waiting triggers whose occurrences come after a pause that `ended` then."""
        schedule = stored(task.schedule)
        if isinstance(schedule.rule, AfterTask) and schedule.rule.is_at_once:
            return [each for each in self.waiting if each.ended.at > ended]
        since = schedule.still_to_come(ended, place, today_too=not task.automation)
        return [each for each in self.waiting if each.occurrence.at >= since]

    def store_in(self, task: Task) -> None:
        task.triggers = write_triggers([*self.handled, *self.waiting, *self.others])


def start_of_trigger(trigger: Trigger) -> datetime:
    """Returns the earliest time at which a trigger's record can be."""
    return min(trigger.occurrence.at, trigger.ended.at)


def forget_former_leaders(task: Task, old_schedule: str) -> None:
    """Drops the triggers that Undo of a new schedule would not need: all but the old one's."""
    task.triggers = write_triggers(in_force(task.triggers, old_schedule))
