"""Limits how much an account's tasks can write in a day.

A task's "output" is the number of to-dos and bytes of text that it creates on its busiest day. An
account's output is the sum over its tasks. Only growth is refused, so an account that is over the
limit can still pause and shrink its tasks.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.date_formats import Formats
from recurring.accounts.ownership import owner_of
from recurring.accounts.user import Owner
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.schedule import ScheduleError, most_in_a_day, stored
from recurring.storage.db import session
from recurring.storage.locks import advisory_lock
from recurring.tasks.allowance import answers_for, owners_under, require_room, task_count
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task

DAILY_TODOS = 20_000
DAILY_BYTES = 50 * 2**20
# Placeholders are measured on a Wednesday in September, which have the longest names.
_LONGEST_NAMES = datetime(2026, 9, 30)
# The tasks that count towards the limit. A task paused until a date still counts, because it
# resumes without any request that could be refused.
WRITING = sa.and_(
    Task.not_deleted(),
    Task.automation.is_(False),
    (Task.state == "active") | Task.paused_until.is_not(None),
)


class Output(NamedTuple):
    """How many to-dos, and how many bytes of text, are written in a day."""

    todos: int = 0
    size: int = 0

    def plus(self, other: "Output", times: int = 1) -> "Output":
        return Output(self.todos + times * other.todos, self.size + times * other.size)


class Basis(NamedTuple):
    """The fields that determine a task's output, plus its owner's id."""

    user_id: int
    schedule: str
    title: str
    notes: str
    checklist: str
    tags: str

    @classmethod
    def of(cls, task: Task) -> "Basis | None":
        """Returns a task's basis, or None if the task is not `WRITING`."""
        if task.deleted_at or task.automation:
            return None
        if task.state != "active" and not task.paused_until:
            return None
        return cls(task.user_id, task.schedule, task.title, task.notes, task.checklist, task.tags)

    def output(self, date_format: str) -> Output:
        """Returns what the task writes on its busiest day."""
        try:
            todos = most_in_a_day(stored(self.schedule))
        except ScheduleError:
            return Output()
        parts = filter(None, (self.title, self.notes, self.checklist, self.tags))
        text = fill("\n".join(parts), _LONGEST_NAMES, Formats(date_format))
        return Output(todos, todos * len(text.encode()))


def check_daily_limit(before: Mapping[Task, Basis | None]) -> None:
    """Raises if the changes to these tasks since `before` have taken an account over the limit."""
    growth = defaultdict[Owner, Output](Output)
    for task, old in before.items():
        new = Basis.of(task)
        if new == old:
            continue
        if old:
            owner = session.get_one(Owner, old.user_id)
            growth[owner] = growth[owner].plus(old.output(owner.date_format), times=-1)
        if new:
            owner = session.get_one(Owner, new.user_id)
            growth[owner] = growth[owner].plus(weigh([task], owner.date_format))
    by_account = defaultdict[int, Output](Output)
    for owner, grown in growth.items():
        id = answers_for(owner)
        by_account[id] = by_account[id].plus(grown)
    for id, grown in sorted(by_account.items()):
        if grown.todos > 0 or grown.size > 0:
            _refuse_beyond(_locked_output(id), grown)


def require_room_for(more: Output, owner: Owner, *, lock: bool = True) -> None:
    """Raises Invalid if adding `more` output would take the owner's account over the limit.

    `more` is for tasks that are not counted yet. With `lock`, takes the account's output lock
    first.
    """
    if not more.todos and not more.size:
        return
    id = answers_for(owner)
    present = _locked_output(id) if lock else output_of(owners_under(id))
    _refuse_beyond(present.plus(more), more)


class Room:
    """Checks new tasks against their accounts' limits. Each account's tasks are counted once."""

    def __init__(self) -> None:
        self._answers_for = cache(answers_for)
        self._used: dict[int, tuple[int, Output]] = {}

    def take(self, task: Task) -> None:
        """Counts a task that is not saved yet. Raises Invalid if there is no room for it."""
        owner = owner_of(task)
        id = self._answers_for(owner)
        tasks, output = self._used.get(id) or (task_count(owner), _locked_output(id))
        require_room(tasks)
        more = weigh([task], owner.date_format)
        _refuse_beyond(output.plus(more), more)
        self._used[id] = (tasks + 1, output.plus(more))


def weigh(tasks: Iterable[Task], date_format: str) -> Output:
    """Stores each task's output in its columns, for SQL to sum. Returns the tasks' total."""
    total = Output()
    for task in tasks:
        basis = Basis.of(task)
        if basis:
            output = basis.output(date_format)
            task.daily_todos = output.todos
            task.daily_bytes = output.size
            total = total.plus(output)
    return total


def output_of(owner_ids: list[int]) -> Output:
    """Returns the total output of these owners' tasks. May stop counting once over the limit."""
    theirs = (Task.user_id.in_(owner_ids), WRITING)
    sums = (sa.func.sum(Task.daily_todos), sa.func.sum(Task.daily_bytes))
    query = sa.select(*sums, sa.func.count() - sa.func.count(Task.daily_todos)).where(*theirs)
    todos, size, unweighed = session.execute(query).one()
    total = Output(int(todos or 0), int(size or 0))
    if unweighed:
        # Tasks that release 0.1.0 saved have no stored output.
        old = sa.select(Owner.date_format, *(getattr(Task, name) for name in Basis._fields))
        old = old.join_from(Task, Owner).where(*theirs, Task.daily_todos.is_(None))
        with session.execute(old.execution_options(yield_per=100)) as rows:
            for date_format, *basis in rows:
                total = total.plus(Basis._make(basis).output(date_format))
                # Stop once over the limit, since each task may have thousands of placeholders to
                # fill.
                if total.size > DAILY_BYTES:
                    break
    return total


def _locked_output(account_id: int) -> Output:
    # Members of two different lists of this account hold no lock in common. Without this lock, both
    # could use up the same remaining allowance.
    advisory_lock(f"output {account_id}")
    return output_of(owners_under(account_id))


def _refuse_beyond(total: Output, growth: Output) -> None:
    """Raises Invalid if the to-do count or the size has both grown and passed its limit."""
    if growth.todos > 0 and total.todos > DAILY_TODOS:
        said = ngettext(
            "An account’s schedules can add {count} to-do a day at most, and this would "
            "go over that.",
            "An account’s schedules can add {count} to-dos a day at most, and this would "
            "go over that.",
            DAILY_TODOS,
        )
    elif growth.size > 0 and total.size > DAILY_BYTES:
        said = _(
            "An account’s schedules can write {size} MB of text a day at most, and this "
            "would go over that.",
            size=DAILY_BYTES // 2**20,
        )
    else:
        return
    raise Invalid("schedule", said)
