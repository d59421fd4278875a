"""Deleting a list, and restoring it on Undo.

A deleted list keeps its row, and so its members, its activity and its CalDAV address. Its tasks and
to-dos move to the list's owner as an ordinary recorded move, so Undo needs no special code to move
them back.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.credentials.list_links import ListLink, end_links
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, lock, owner_of
from recurring.accounts.user import Household, User
from recurring.changes import recording
from recurring.changes.record import UNDO_LASTS
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist.searching import has_had_a_value
from recurring.todos.lists import TodoList, lists_of, require_room_for_a_list
from recurring.todos.todo import DONE_BY, Todo
from recurring.verbs.acting import begin, changing
from recurring.verbs.calendars import copy_member_vacations, reschedule_for
from recurring.verbs.lists.households import dissolve
from recurring.verbs.lists.members import require_owner
from recurring.verbs.lists.moving import hand_over_tasks
from recurring.verbs.lists.strays import untie_strays


def delete(user: User, todo_list: TodoList, now: datetime) -> None:
    """Deletes a list. Its tasks and to-dos go to the list's owner, and are then in no list."""
    begin(user, now)
    lock(user, todo_list)
    require_owner(user, todo_list)
    _erase_those_past_undo(user, now)
    recording.leave_out_moves(todo_list.user_id)
    _empty(user, todo_list, now)
    todo_list.deleted_at = now
    end_links(ListLink.list_id == todo_list.id)
    if isinstance(owner_of(todo_list), Household):
        # Only the owner stays in the household, to be able to read its history of who ticked what.
        _set_household_of_others(todo_list, None)
        untie_strays(user, now)


def bring_back(user: User, todo_list: TodoList, now: datetime) -> None:
    """Restores a deleted list and its members. The caller moves its items back."""
    lists = lists_of(user)
    require_room_for_a_list(lists)
    names = {each.name.casefold() for each in lists if each.user_id == todo_list.user_id}
    if todo_list.name.casefold() in names:
        raise Invalid(
            "name",
            _("You have another list called “{name}”. Rename it first.", name=todo_list.name),
        )
    recording.leave_out_moves(todo_list.user_id)
    todo_list.deleted_at = None
    owner = owner_of(todo_list)
    if isinstance(owner, Household):
        _set_household_of_others(todo_list, owner.id)
        copy_member_vacations(owner, now)


def _empty(user: User, todo_list: TodoList, now: datetime) -> None:
    """Moves a list's tasks and to-dos to the account, in no list."""
    old_calendar = calendar_of(todo_list)
    with changing(now, Task.list_id == todo_list.id, check_limit=False) as tasks:
        for task in tasks:
            task.put_in(None)
        hand_over_tasks([task for task in tasks if task.user_id != user.id], user, now)
        unlisted = {"list_id": None, "user_id": user.id, "assignee_id": None}
        _name_who_took_readings(todo_list)
        store.change_all(unlisted, Todo.list_id == todo_list.id)
        if old_calendar != user.calendar:
            reschedule_for(user, tasks, old_calendar, now)


def _name_who_took_readings(todo_list: TodoList) -> None:
    """Adds to `closed_by` whom a to-do with readings was closed for, as members go with a list.

    On a wall, nothing else says which person it was.
    """
    members = sa.select(Member.id, Member.name).where(Member.list_id == todo_list.id)
    names: dict[int | None, str] = dict(session.execute(members).all())

    def values_for(todo: Todo) -> dict[str, str]:
        return {"closed_by": f"{names[todo.done_by_id]} ({todo.closed_by})"}

    conditions = (Todo.list_id == todo_list.id, Todo.closed_by != DONE_BY)
    for ids in store.pieces(*conditions, has_had_a_value(Todo.checklist)):
        store.change_by(values_for, ids)


def _set_household_of_others(todo_list: TodoList, household_id: int | None) -> None:
    others = sa.update(Member).where(Member.list_id == todo_list.id, ~Member.owner)
    session.execute(others.values(household_id=household_id))


def _erase_those_past_undo(user: User, now: datetime) -> None:
    """Erases the account's deleted lists that are too old to undo, so that they do not pile up."""
    owned = sa.select(Member.list_id).where(Member.user_id == user.id, Member.owner)
    is_old = TodoList.deleted_at < now - UNDO_LASTS
    old = session.scalars(sa.select(TodoList).where(TodoList.id.in_(owned), is_old)).all()
    with recording.suspended():
        for todo_list in old:
            owner = owner_of(todo_list)
            if isinstance(owner, Household):
                dissolve(owner, user, now)
            session.delete(todo_list)
