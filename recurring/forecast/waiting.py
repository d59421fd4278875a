"""Says what a task with no dates of its own is waiting for, and whose that is."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.i18n import _
from recurring.schedule.kinds.after_task import FAILS, SUCCEEDS, AfterTask
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.leader_titles import leader_of, load_leaders
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


class _Person(NamedTuple):
    name: str
    user_id: int | None


class Waits:
    """What each of some tasks waits for. It takes three queries at most, and usually none."""

    def __init__(self, tasks: Sequence[Task], reader: User, now: datetime) -> None:
        self._reader = reader
        self._leaders = load_leaders(tasks)
        self._people = _whose(self._leaders, now)

    def of(self, task: Task) -> str | None:
        """Returns words such as "Waits for “Laundry” (Sam’s)", or None if the task has dates."""
        schedule = workable(task)
        if schedule is None or not schedule.is_undated:
            return None
        if not isinstance(schedule.rule, AfterTask):
            return _("Only when you run it") if task.automation else _("Only when you add it")
        leader = leader_of(task)
        if leader is None:
            return _("Waits for something that is no longer here")
        if schedule.rule.outcome == SUCCEEDS:
            return _("Waits for “{title}” to succeed", title=leader.title)
        if schedule.rule.outcome == FAILS:
            return _("Waits for “{title}” to fail", title=leader.title)
        person = self._people.get(leader.id)
        if person is None:
            return _("Waits for “{title}”", title=leader.title)
        if person.user_id == self._reader.id:
            return _("Waits for “{title}” (yours)", title=leader.title)
        return _("Waits for “{title}” ({name}’s)", title=leader.title, name=person.name)


def _whose(leaders: Sequence[Task], now: datetime) -> dict[int, _Person]:
    """Returns who has each leader's oldest open to-do or, if none is open, its next turn."""
    in_lists = [task for task in leaders if task.list_id and not task.automation]
    if not in_lists:
        return {}
    open_todos = (
        sa.select(Todo.task_id, Todo.assignee_id)
        .join(Task, (Task.id == Todo.task_id) & (Task.list_id == Todo.list_id))
        .where(among(Todo.task_id, [task.id for task in in_lists]), Todo.is_open())
    )
    # Each task's oldest comes last, and so overwrites the others.
    member_ids = dict(session.execute(open_todos.order_by(Todo.id.desc())).all())
    for task in in_lists:
        if task.id not in member_ids and (task.turns or task.cover_id):
            member_ids[task.id] = _next_turn(task, now)
    wanted = set(filter(None, member_ids.values()))
    if not wanted:
        return {}
    members = sa.select(Member.id, Member.name, Member.user_id).where(among(Member.id, wanted))
    people = {id: _Person(name, user_id) for id, name, user_id in session.execute(members)}
    return {task_id: people[id] for task_id, id in member_ids.items() if task_id and id in people}


def _next_turn(task: Task, now: datetime) -> int | None:
    forecast = Forecast.if_kept_up(task, now)
    for each in forecast.first(1):
        return forecast.whose(each)
    [member_id], _after = task.its_turns.give_out([calendar_of(task).local(now)])
    return member_id
