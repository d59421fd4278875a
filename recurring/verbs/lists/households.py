"""Makes the household of a list that is being shared, and dissolves one that is not needed."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import owned_by, owner_of, visible_to
from recurring.accounts.user import Household, User
from recurring.changes import recording
from recurring.changes.record import Edit
from recurring.storage.db import session
from recurring.tasks.handovers import Handover
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist.ticks import with_ticks_handed_over
from recurring.todos.lists import TodoList
from recurring.todos.points.balances import EARNED_BY_MEMBER
from recurring.todos.points.payout import Payout, carried_over
from recurring.todos.todo import Todo
from recurring.verbs.acting import changing
from recurring.verbs.lists.moving import hand_over_tasks
from recurring.verbs.lists.strays import cut_ties


def share(todo_list: TodoList, now: datetime) -> Household:
    """Makes a list shared, if it is not already, and returns its household.

    A new household copies the calendar of the list's owner, and takes over the list's contents.
    Automations, notices and deleted items stay with the account, in no list.
    """
    owner = owner_of(todo_list)
    if isinstance(owner, Household):
        return owner
    with recording.suspended(), changing(now, Task.list_id == todo_list.id) as tasks:
        household = Household.like(owner, now)
        session.add(household)
        session.flush()
        for task in tasks:
            if task.automation or task.deleted_at:
                task.put_in(None)
        hand_over_tasks([task for task in tasks if task.list_id], household, now)
        is_in_list = Todo.list_id == todo_list.id
        stays_private = Todo.notice_about.is_not(None) | ~Todo.not_deleted()
        _carry_over_earnings(todo_list, stays_private, now)
        store.change_all({"list_id": None, "assignee_id": None}, is_in_list, stays_private)
        store.change_all({"user_id": household.id}, is_in_list)
        payouts = sa.update(Payout).where(Payout.list_id == todo_list.id)
        session.execute(payouts.values(user_id=household.id))
        todo_list.user_id = household.id
        members = sa.update(Member).where(Member.list_id == todo_list.id)
        session.execute(members.values(household_id=household.id))
    return household


def _carry_over_earnings(
    todo_list: TodoList, leaving: sa.ColumnElement[bool], now: datetime
) -> None:
    """Keeps in the list's balances what was earned by the to-dos that are `leaving` it."""
    earned = sa.select(Member.id, sa.func.sum(Todo.points)).join(Todo, EARNED_BY_MEMBER)
    earned = earned.where(Member.list_id == todo_list.id, leaving).group_by(Member.id)
    for member_id, points in session.execute(earned).all():
        payout = Payout(
            user_id=todo_list.user_id,
            list_id=todo_list.id,
            member_id=member_id,
            **carried_over(int(points or 0), now),
        )
        session.add(payout)


def dissolve(household: Household, user: User, now: datetime) -> None:
    """Deletes a household that has no live task, and gives its rows and history to the account."""
    with recording.suspended():
        with changing(now, owned_by(Task, household), check_limit=False) as tasks:
            hand_over_tasks(tasks, user, now)
            store.change_all({"user_id": user.id}, owned_by(Todo, household))
        _hand_over_ticks(household, user)
        for model in (TodoList, Edit, Run, Handover):
            session.execute(
                sa.update(model).where(owned_by(model, household)).values(user_id=user.id)
            )
        session.delete(household)
    cut_ties(user, now)


def _hand_over_ticks(household: Household, user: User) -> None:
    """Transfers checklist ticks made in the household to the account.

    The account can then still see who ticked each item, whichever list the to-do is now in.
    """

    def values_for(todo: Todo) -> dict[str, str]:
        checklist = with_ticks_handed_over(todo.checklist, household.id, user.id)
        return store.differing(todo, {"checklist": checklist})

    in_its_record = (owned_by(Edit, household), Edit.table_name == Todo.__tablename__)
    was_in_it = Todo.id.in_(sa.select(Edit.row_id).where(*in_its_record))
    for ids in store.pieces(was_in_it, Todo.checklist != "", visible_to(Todo, user.id)):
        store.change_by(values_for, ids)


def discard(todo_list: TodoList, user: User, now: datetime) -> None:
    """Erases a shared list and its household, when Undo reverses the import that made them.

    The list's other members must be names without accounts, and all its items must be deleted.
    """
    household = owner_of(todo_list)
    assert isinstance(household, Household)
    its = sa.update(Task).where(owned_by(Task, household))
    session.execute(its.values(turns=None, turn_progress=None, cover_id=None))
    store.change_all({"assignee_id": None}, owned_by(Todo, household))
    dissolve(household, user, now)
    session.delete(todo_list)
