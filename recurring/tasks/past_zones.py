"""The time zones and holidays that a task has followed, as the record of changes shows them."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import Owner, User
from recurring.changes.record import Edit, changed_one_of
from recurring.schedule import Place
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList


class PastCalendar(NamedTuple):
    calendar: Calendar
    pinned_zone: str | None
    until: datetime

    @property
    def place(self) -> Place:
        return self.calendar.place(self.pinned_zone)


def past_places(user: User, task: Task) -> list[Place]:
    """Returns the task's earlier places that the user may know of, latest first."""
    return [each.place for each in past_calendars(user, task)]


def past_calendars(user: User, task: Task) -> list[PastCalendar]:
    """Returns the task's earlier zones and holidays that the user may know of, latest first."""
    of_task = (Edit.table_name == Task.__tablename__) & (Edit.row_id == task.id)
    of_account = (Edit.table_name == Owner.__tablename__) & (Edit.row_id == task.user_id)
    # A shared list's new zone is recorded as an edit of the list, and not of its household.
    of_list = (Edit.table_name == TodoList.__tablename__) & (Edit.row_id == task.list_id)
    edits = visible(Edit, user).where(sa.or_(of_task, of_account, of_list))
    edits = edits.where(Edit.kind == "changed", Edit.at >= task.created_at)
    edits = edits.where(changed_one_of("zone", "holidays"))

    calendar = calendar_of(task)
    pinned_zone = task.zone
    found = []
    for edit in session.scalars(edits.order_by(Edit.id.desc())):
        replaced = {
            name: edit.fields[name][0] for name in ("zone", "holidays") if name in edit.fields
        }
        if not replaced:
            continue
        if edit.table_name == Task.__tablename__:
            pinned_zone = replaced["zone"]
        else:
            calendar = calendar._replace(**replaced)
        found.append(PastCalendar(calendar, pinned_zone, edit.at))
    return found
