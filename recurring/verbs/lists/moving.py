"""Moves tasks, to-dos and whole lists between owners (accounts and households).

A "stray" is an open to-do that no account can see together with its task, because the two have
owners that share no list. To "untie" it is to clear its `task_id`.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member, are_in_touch
from recurring.accounts.ownership import calendar_of, owned_by, owner_of, visible_to
from recurring.accounts.user import Household, Owner, User
from recurring.changes import recording
from recurring.changes.record import Edit
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks import allowance, fields
from recurring.tasks.handovers import Handover
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist.ticks import with_ticks_handed_over
from recurring.todos.lists import TodoList, owner_for
from recurring.todos.points.balances import EARNED_BY_MEMBER
from recurring.todos.points.payout import Payout, carried_over
from recurring.todos.todo import Todo
from recurring.verbs.acting import changing


def move_task(user: User, task: Task, list_id: int | None, now: datetime) -> None:
    """Moves a task to a list, and reschedules it for that list's calendar.

    The caller must first have caught the task up on its past occurrences.
    """
    old_calendar = calendar_of(task)
    put_in_list(user, task, list_id, now)
    if calendar_of(task) != old_calendar and fields.workable(task):
        follow_calendar(NextRuns.of(task, now), task, old_calendar)


def put_in_list(user: User, task: Task, list_id: int | None, now: datetime) -> None:
    """Sets a task's list, and its owner to match. The caller then works out its next run."""
    owner = session.get_one(Owner, owner_for(user, list_id))
    if task.id and allowance.answers_for(owner) != allowance.answers_for(owner_of(task)):
        allowance.require_room(allowance.task_count(owner))
    task.put_in(list_id)
    if owner.id != task.user_id:
        hand_over_tasks([task], owner, now)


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
        whose = {"user_id": todo_list.user_id, "list_id": todo_list.id, "member_id": member_id}
        session.add(Payout(**whose, **carried_over(int(points or 0), now)))


def take_back(household: Household, user: User, now: datetime) -> None:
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


def cut_ties(owner: Owner, now: datetime) -> None:
    """Runs `untie_strays` without recording it, so that Undo does not reverse it."""
    with recording.suspended():
        untie_strays(owner, now)


def untie_strays(owner: Owner, now: datetime) -> None:
    """Detaches open to-dos from their tasks where the two owners no longer share a list.

    Looks at the to-dos and the tasks of `owner`. A task would otherwise wait for, or replace, a
    to-do that the task's owner cannot see.
    """
    with_other_owners = (
        sa.select(Todo.id, Task.id, Todo.user_id, Task.user_id)
        .join_from(Todo, Task, Task.id == Todo.task_id)
        .where(Todo.user_id != Task.user_id, Todo.is_open())
    )
    todo_ids = []
    task_ids = set()
    for owner_column in (Todo.user_id, Task.user_id):
        rows = session.execute(with_other_owners.where(owner_column == owner.id)).all()
        for todo_id, task_id, todos_owner, tasks_owner in rows:
            if not are_in_touch(todos_owner, tasks_owner):
                todo_ids.append(todo_id)
                task_ids.add(task_id)
    with changing(now, Task.id.in_(task_ids)) as tasks:
        store.change_each([{"id": id, "task_id": None} for id in todo_ids])
        for task in filter(fields.workable, tasks):
            NextRuns.of(task, now).follow_todos(task)


def discard(todo_list: TodoList, user: User, now: datetime) -> None:
    """Erases a shared list and its household, when Undo reverses the import that made them.

    The list's other members must be names without accounts, and all its items must be deleted.
    """
    household = owner_of(todo_list)
    assert isinstance(household, Household)
    its = sa.update(Task).where(owned_by(Task, household))
    session.execute(its.values(turns=None, turn_progress=None, cover_id=None))
    store.change_all({"assignee_id": None}, owned_by(Todo, household))
    take_back(household, user, now)
    session.delete(todo_list)


def hand_over_tasks(tasks: list[Task], owner: Owner, now: datetime) -> None:
    """Gives tasks to another owner.

    Their signing and ping secrets are cleared. Only the runs of future occurrences move with them:
    past runs stay with the old owner.
    """
    saved = [task for task in tasks if task in session]
    handovers = [
        {
            "task_id": task.id,
            "user_id": task.user_id,
            "at": now,
            "day": calendar_of(task).today(now),
        }
        for task in saved
    ]
    bulk.insert_new(Handover, handovers, Handover.id)
    for task in tasks:
        task.user_id = owner.id
        task.signing_secret = None
        task.ping_secret = None
    ids = [task.id for task in saved]
    if ids:
        ahead = (among(Run.task_id, ids), Run.due_at > now, Run.target.is_(None))
        session.execute(sa.update(Run).where(*ahead).values(user_id=owner.id))
