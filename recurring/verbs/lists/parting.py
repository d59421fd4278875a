"""Ends a membership, and hands what was the member's to an heir or to anyone."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from recurring.accounts.members import Member
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import Household, Owner, User
from recurring.engine.covering import passing_at_once
from recurring.engine.next_run import NextRuns
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.belongings import open_todos_of
from recurring.tasks.fields import set_turns, workable
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.acting import changing
from recurring.verbs.calendars import copy_member_vacations
from recurring.verbs.lists.strays import cut_ties
from recurring.verbs.progress import Progress


def end_membership(member: Member, now: datetime, heir_id: int | None = None) -> None:
    """Takes a member out of their shared list. The caller has locked it."""
    household = session.get_one(Household, member.household_id)
    with changing(now, owned_by(Task, household), check_limit=False) as tasks:
        next_runs = NextRuns(tasks, household.calendar, now)
        with passing_at_once(tasks, now):
            paused = _hand_on_tasks(tasks, member.id, heir_id, next_runs)
        _skip_open_todos(paused, member, now)
        store.change_all({"assignee_id": heir_id}, *open_todos_of(member))
    parting: list[Owner] = [household]
    if member.user_id:
        parting.append(session.get_one(User, member.user_id))
    member.user_id = None
    member.left_at = now
    for owner in parting:
        cut_ties(owner, now)
    copy_member_vacations(household, now)


def _hand_on_tasks(
    tasks: Sequence[Task], member_id: int, heir_id: int | None, next_runs: NextRuns
) -> list[Task]:
    """Hands on a member's turns and cover. Returns the tasks that are paused as spare."""
    paused = []
    heirs_own = {
        (task.title, task.schedule)
        for task in tasks
        if _is_only_for(task, heir_id) and not task.deleted_at
    }
    with next_runs.records.batching():
        for task in tasks:
            if member_id != task.cover_id and member_id not in task.turn_ids:
                continue
            if task.cover_id == member_id:
                task.cover_id = heir_id
            # Nobody else needs to brush a leaver's teeth, and an heir has their own to brush.
            is_spare = heir_id is None or (task.title, task.schedule) in heirs_own
            if _is_only_for(task, member_id) and is_spare:
                _hand_on_turns(task, member_id, None)
                if task.state in ("active", "paused") and not task.deleted_at:
                    task.halt("paused", next_runs.now)
                    paused.append(task)
            elif member_id in task.turn_ids:
                _hand_on_turns(task, member_id, heir_id)
            # Its people decide which chores are dropped, and so when it wakes.
            if workable(task) and not task.deleted_at:
                next_runs.carry_on(task)
    return paused


def _skip_open_todos(paused: Sequence[Task], member: Member, now: datetime) -> None:
    """Closes the member's to-dos of these tasks, which nobody needs and which would never lapse."""
    if not paused:
        return
    progress = Progress()
    skipped = {"state": "skipped", "closed_at": now}

    def skip(todo: Todo) -> dict[str, Any]:
        progress.note(todo, skipped)
        return skipped

    of_these = among(Todo.task_id, [task.id for task in paused])
    for ids in store.pieces(*open_todos_of(member), Todo.not_deleted(), of_these):
        store.change_by(skip, ids)
    progress.update_tasks(paused, now)


def _is_only_for(task: Task, member_id: int | None) -> bool:
    return task.personal and set(task.turn_ids) == {member_id}


def _hand_on_turns(task: Task, member_id: int, heir_id: int | None) -> None:
    turns = task.its_turns
    if heir_id is None:
        set_turns(task, turns.without([member_id]))
        return
    order = tuple(heir_id if each == member_id else each for each in turns.order)
    turns = turns._replace(order=order)
    # Nobody takes turns with themselves.
    set_turns(task, turns.changed([heir_id], turns.by) if set(order) == {heir_id} else turns)
