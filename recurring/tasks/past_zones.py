"""The time zones that a task has followed, as the record of changes shows them."""

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import Owner, User
from recurring.changes.record import Edit
from recurring.schedule import Place
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList


def past_places(user: User, task: Task) -> list[Place]:
    """Returns the task's place under each earlier zone that the user may know of, latest first."""
    of_task = (Edit.table_name == Task.__tablename__) & (Edit.row_id == task.id)
    of_account = (Edit.table_name == Owner.__tablename__) & (Edit.row_id == task.user_id)
    # A shared list's new zone is recorded as an edit of the list, and not of its household.
    of_list = (Edit.table_name == TodoList.__tablename__) & (Edit.row_id == task.list_id)
    edits = visible(Edit, user).where(sa.or_(of_task, of_account, of_list))
    edits = edits.where(Edit.kind == "changed", Edit.at >= task.created_at)

    calendar = calendar_of(task)
    pinned_zone = task.zone
    places = []
    for edit in session.scalars(edits.order_by(Edit.id.desc())):
        if "zone" not in edit.fields:
            continue
        replaced, _ = edit.fields["zone"]
        if edit.table_name == Task.__tablename__:
            pinned_zone = replaced
        else:
            calendar = calendar._replace(zone=replaced)
        places.append(calendar.place(pinned_zone))
    return places
