"""Collects the items for a person's daily summary message."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.forecast.glance import glance
from recurring.forecast.upcoming import Coming, later_today
from recurring.reminders.composing import MOST_ITEMS, Day, Line
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos.scope import Scope, listed
from recurring.todos.views import Row, all_open_rows

_MOST_OF_A_TASK = 24


def day_of(user: User, now: datetime) -> Day:
    """Returns the notices, what is overdue, the rest of Today, and then what is still to come.

    What can wait is left out.
    """
    lists = listed(user)
    scope = Scope.of(user, now, lists)
    zones = {id: each.zone for id, each in lists.items()}
    memberships = session.scalars(sa.select(Member).where(Member.user_id == user.id)).all()
    own_members = {each.id for each in memberships}
    tick_list_ids = {each.list_id for each in memberships if each.access == "tick"}

    def whose(each: Row | Coming) -> str | None:
        return None if each.assignee_id in own_members else each.assignee

    overdue = all_open_rows(scope, overdue=True)
    rest = all_open_rows(scope, overdue=False)
    later = later_today(user, scope, glance(user), now, MOST_ITEMS, _MOST_OF_A_TASK)
    later = [each for each in later if not each.flexible]
    stopped = _stopped_tasks([*overdue, *rest])
    lines = []
    for row in sorted([*overdue, *rest], key=lambda row: not row.notice):
        zone = zones.get(row.list_id or 0)
        day = None if row.notice else row.due_date
        line = Line(row.id, row.title, day, row.due_time, zone, whose(row))
        stays = row.notice and row.task_id in stopped
        lines.append(line._replace(only_ticks=row.list_id in tick_list_ids, stays=stays))
    for coming in later:
        zone = zones.get(coming.list_id or 0)
        lines.append(Line(None, coming.title, coming.day, coming.time, zone, whose(coming)))
    has_more = any(each.more_that_day for each in later)
    return Day(lines, len(overdue), has_more)


def _stopped_tasks(rows: list[Row]) -> set[int]:
    """Returns the ids of the stopped tasks that have a notice among the rows."""
    ids = {row.task_id for row in rows if row.notice and row.task_id}
    if not ids:
        return set()
    query = sa.select(Task.id).where(among(Task.id, ids), Task.state == "stopped")
    return set(session.scalars(query))
