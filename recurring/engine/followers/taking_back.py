"""Takes back the occurrences that followers had from to-dos which are no longer done.

It takes the same statements for any number of followers.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.engine.withdrawing import Made, erase_with_their_runs, give_turns_back
from recurring.occurrences.triggers import read_triggers, write_triggers
from recurring.reminders.delivery import Delivery
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.expressions import unindexed
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.history import HeldDay
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

Going = Mapping[Task, Collection[int | None]]
"""For each follower, the ids of its leader's to-dos whose occurrences are to go."""


def made_after(
    followers: Collection[Task], todo_ids: Collection[int | None]
) -> tuple[sa.ColumnElement[bool], ...]:
    """Returns the conditions for the to-dos that these to-dos gave the followers."""
    follows_one = among(Todo.after_todo_id, [id for id in todo_ids if id])
    is_theirs = among(unindexed(Todo.task_id), [task.id for task in followers])
    return Todo.after_todo_id.is_not(None), follows_one, is_theirs


def take_back(going: Going) -> dict[Task, list[Todo]]:
    """Removes the occurrences, and reverses what their coming did to turns and to older to-dos.

    Returns each follower's to-dos that stay, because someone has worked on them or has been told
    of them, or because the follower is not running.
    """
    kept: dict[Task, list[Todo]] = {task: [] for task in going}
    if not going:
        return kept
    _drop_triggers(going)
    made = _latest_first(going)
    if not made:
        return kept
    sent_ids = _told_of(made)
    last_other_ids = _last_other_ids(made)
    erased_ids = []
    latest = []
    # A task's id with the time of an erased to-do's coming, at which it made others missed.
    replacings: set[tuple[int, datetime | None]] = set()
    for task, todo in made:
        reopens = todo.state == "missed" and (task.id, todo.closed_at) in replacings
        is_gone = todo.deleted_at or (todo.state != "open" and not reopens)
        # A follower that is not running would not make it again if this were undone.
        is_stopped = task.is_halted or task.deleted_at
        if is_gone or is_stopped or todo.touched_at or todo.id in sent_ids:
            kept[task].append(todo)
            continue
        erased_ids.append(todo.id)
        if not kept[task] and todo.id > last_other_ids.get(task.id, 0):
            latest.append((task, todo))
            if task.if_open == "replace":
                replacings.add((task.id, todo.created_at))
    give_turns_back(latest)
    _reopen_replaced(replacings)
    erase_with_their_runs(erased_ids)
    return kept


def _drop_triggers(going: Going) -> None:
    held = set()
    for task, todo_ids in going.items():
        triggers = read_triggers(task.triggers)
        task.triggers = write_triggers(each for each in triggers if each.todo_id not in todo_ids)
        if task.if_open == "wait":
            held |= {(task.id, each.occurrence.at) for each in triggers if each.todo_id in todo_ids}
    bulk.flush_alike(going)
    _erase_holds(held)


def _erase_holds(held: set[tuple[int, datetime]]) -> None:
    """Erases the log of open to-dos' having held back these occurrences, by task id and time."""
    if not held:
        return
    are_theirs = among(Run.task_id, {task_id for task_id, _ in held})
    holds = session.scalars(sa.select(Run).where(are_theirs, Run.reason == "still_open")).all()
    erased = {run for run in holds if (run.task_id, run.scheduled_for) in held}
    days = {(run.task_id, run.wall.date()) for run in erased if run.wall}
    days -= {(run.task_id, run.wall.date()) for run in holds if run.wall and run not in erased}
    bulk.delete(Run, [run.id for run in erased])
    if days:
        session.execute(sa.delete(HeldDay).where(sa.tuple_(HeldDay.task_id, HeldDay.day).in_(days)))


def _latest_first(going: Going) -> list[Made]:
    """Locks and returns the to-dos of the occurrences, each with its follower."""
    by_id: dict[int | None, Task] = {task.id: task for task in going}
    todo_ids = {id for ids in going.values() for id in ids}
    query = sa.select(Todo).where(*made_after(going, todo_ids)).order_by(Todo.id.desc())
    made = [(by_id[todo.task_id], todo) for todo in session.scalars(locked(query))]
    return [(task, todo) for task, todo in made if todo.after_todo_id in going[task]]


def _told_of(made: Sequence[Made]) -> set[int | None]:
    """Returns the ids of the to-dos about which a message has been sent."""
    owner_ids = {task.user_id for task, _ in made}
    members = sa.select(Member.user_id).where(among(Member.household_id, owner_ids))
    account_ids = {*owner_ids, *filter(None, session.scalars(members))}
    sent = sa.select(Delivery.todo_id).where(
        among(Delivery.user_id, account_ids),
        among(Delivery.todo_id, [todo.id for _, todo in made]),
        Delivery.status == "sent",
    )
    return set(session.scalars(sent))


def _last_other_ids(made: Sequence[Made]) -> dict[int | None, int]:
    """Returns, by task id, the highest id of its to-dos apart from these."""
    query = sa.select(Todo.task_id, sa.func.max(Todo.id)).where(
        among(Todo.task_id, {task.id for task, _ in made}),
        ~among(Todo.id, [todo.id for _, todo in made]),
    )
    return dict(session.execute(query.group_by(Todo.task_id)).all())


def _reopen_replaced(replacings: set[tuple[int, datetime | None]]) -> None:
    if not replacings:
        return
    store.change_all(
        {"state": "open", "closed_at": None},
        among(Todo.task_id, {task_id for task_id, _ in replacings}),
        Todo.state == "missed",
        sa.tuple_(Todo.task_id, Todo.closed_at).in_(replacings),
    )
