"""Reads what after-completion tasks need to know of their earlier to-dos."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.schedule import stored
from recurring.schedule.clock_changes import DAY
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.tasks.run import Run
from recurring.tasks.tally import Tally, tallies
from recurring.tasks.task import Task
from recurring.todos.todo import GONE_AT, Todo

_IS_DONE = Todo.state == "done"


class Gone(NamedTuple):
    """A task's to-do that is closed or deleted."""

    id: int
    task_id: int
    state: str
    scheduled_for: datetime | None
    closed_at: datetime | None
    deleted_at: datetime | None


class Earlier:
    """The closed to-dos of after-completion tasks that share a calendar.

    Each fact is read for all the tasks at once, when it is first needed. The tasks' own columns are
    sent with the query, since a draft's are not those in the database.
    """

    def __init__(self, tasks: Sequence[Task], calendar: Calendar, now: datetime) -> None:
        self.calendar = calendar
        self.now = now
        self._quotas = [task for task in tasks if stored(task.schedule).is_quota]
        self._others = [task for task in tasks if task.id and not stored(task.schedule).is_quota]

    @cached_property
    def tallies(self) -> dict[Task, Tally]:
        """Each quota's tally, which is right from today on."""
        calendars = {task.user_id: self.calendar for task in self._quotas}
        found = tallies(self._quotas, calendars, self.now, since=self.calendar.today(self.now))
        return {each.task: each for each in found}

    @cached_property
    def done_last(self) -> dict[int, Gone]:
        """By task id, the to-do that was done most recently."""
        task = bulk.as_table(Task, [{"id": each.id} for each in self._others])
        return _latest(task, Todo.task_id == task.c.id, _IS_DONE, Todo.notice_about.is_(None))

    @cached_property
    def closed_last(self) -> dict[int, Gone]:
        """By task id, the most recently closed to-do that the next interval may be counted from."""
        reach = {task.id: self._reach(task) for task in self._others}
        rows = [
            {
                "id": each.id,
                "created_at": each.created_at,
                "schedule_set_at": each.schedule_set_at,
                "next_run_at": reach[each.id],
            }
            for each in self._others
        ]
        task = bulk.as_table(Task, rows)
        # A to-do with no `scheduled_for` is an extra, such as one from "run now". Skipping an extra
        # must not delay the next occurrence, unless the task was made from it or imported with it.
        is_its_first = (Todo.created_at <= task.c.created_at) | Todo.import_key.is_not(None)
        # Ignore a to-do that was skipped under an earlier schedule and was scheduled beyond reach.
        # Otherwise a change from yearly to weekly would still wait for a year.
        is_closed_since = task.c.schedule_set_at <= GONE_AT
        is_in_reach = is_closed_since | (Todo.scheduled_for <= task.c.next_run_at)
        counts = _IS_DONE | sa.case((Todo.scheduled_for.is_(None), is_its_first), else_=is_in_reach)
        found = _latest(task, Todo.task_id == task.c.id, counts)

        skipped_ahead = [
            {"id": last.id, "task_id": id}
            for id, at in reach.items()
            if (last := found.get(id)) and _was_skipped_ahead(last, at)
        ]
        if not skipped_ahead:
            return found
        # Prefer a to-do that was made and done after that skip. Its completion may have been
        # backdated, so that it sorts before the skip.
        skip = bulk.as_table(Todo, skipped_ahead)
        return found | _latest(skip, Todo.task_id == skip.c.task_id, _IS_DONE, Todo.id > skip.c.id)

    @cached_property
    def times_so_far(self) -> Counter[int]:
        """By task id, the occurrences so far under a schedule that ends after so many."""
        rows = [
            {"id": each.id, "schedule_set_at": each.schedule_set_at}
            for each in self._others
            if stored(each.schedule).bounds.count
        ]
        task = bulk.as_table(Task, rows)
        # Count both to-dos and runs, because old runs are pruned and a skip may have no to-do.
        queries = []
        for model in (Todo, Run):
            query = sa.select(model.task_id, model.scheduled_for).where(
                model.task_id == task.c.id,
                model.created_at >= task.c.schedule_set_at,
                model.scheduled_for.is_not(None),
            )
            queries.append(query)
        return Counter(session.scalars(sa.union(*queries)))

    def _reach(self, task: Task) -> datetime:
        """Returns the time a day after the end of the present schedule's first interval."""
        set_at = task.schedule_set_at
        first_end = stored(task.schedule).after_done(set_at, self.calendar.place(task.zone))
        return (first_end.at if first_end else set_at) + DAY


def _was_skipped_ahead(todo: Gone, reach: datetime) -> bool:
    return todo.state != "done" and (todo.scheduled_for or reach) > (todo.closed_at or reach)


def _latest(asked: sa.Subquery, *which: sa.ColumnElement[bool]) -> dict[int, Gone]:
    """Returns, by task id, the latest closed or deleted to-do that matches each row of `asked`."""
    gone = sa.select(Todo.id).where(GONE_AT.is_not(None), *which).correlate(asked)
    latest = gone.order_by(GONE_AT.desc(), Todo.id.desc()).limit(1).scalar_subquery()
    ids = sa.select(latest).select_from(asked).scalar_subquery()
    query = sa.select(*(getattr(Todo, name) for name in Gone._fields)).where(one_of(Todo.id, ids))
    return {each.task_id: each for each in map(Gone._make, session.execute(query))}
