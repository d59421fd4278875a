"""What admins can do to accounts. A site always keeps one admin who can sign in."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.ownership import hold, owned_by
from recurring.accounts.passwords import end_access
from recurring.accounts.user import User
from recurring.db import count, locked, session, take_turns
from recurring.engine.next_run import NextRuns
from recurring.engine.standing import pause_end
from recurring.invalid import Invalid
from recurring.reminders.waiting import Reminder
from recurring.tasks.fields import workable
from recurring.tasks.run import Run, drop_queued
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing

_DISABLED = "The account was disabled."


def set_admin(user: User, admin: bool) -> None:
    _hold(user, losing_admin=not admin)
    user.admin = admin


def disable(admin: User, user: User, now: datetime) -> None:
    """Its tasks stop. Those that are paused stay so, and their pauses cannot end meanwhile."""
    _hold(user, losing_admin=True)
    begin(admin, now, user)
    end_access(user)
    with changing(now, owned_by(Task, user), Task.kept()) as tasks:
        user.disabled = True
        for task in tasks:
            if task.state == "active":
                task.halt("stopped", now, _DISABLED)
            task.clear_next_run()
        drop_queued("stopped", owned_by(Run, user))


def enable(admin: User, user: User, now: datetime) -> None:
    """Its tasks carry on from now."""
    begin(admin, now, user)
    with changing(now, owned_by(Task, user), Task.kept()) as tasks:
        user.disabled, next_runs = False, NextRuns(tasks, user.calendar, now)
        for task in filter(workable, tasks):
            ends = pause_end(task, user.calendar)
            if task.stopped_because == _DISABLED or (ends and ends <= now):
                next_runs.resume(task, now)
            elif ends:
                next_runs.start_from(task, now)


def delete_account(user: User) -> None:
    _hold(user, losing_admin=True)
    # Waits for any tick or sender that holds them, which would otherwise deadlock with the delete.
    session.execute(locked(sa.select(Task.id).where(owned_by(Task, user))))
    theirs = Reminder.id.in_(sa.select(Todo.id).where(owned_by(Todo, user)))
    session.execute(locked(sa.select(Reminder.id).where(theirs)))
    session.execute(locked(sa.select(Channel.id).where(owned_by(Channel, user))))
    take_turns("outbox")
    session.delete(user)


def _hold(user: User, losing_admin: bool) -> None:
    take_turns("accounts")
    hold(user)
    others = count(User, User.admin.is_(True), User.disabled.is_(False), User.id != user.id)
    if losing_admin and user.admin and not user.disabled and not others:
        raise Invalid("account", "This is the only admin. Make another account an admin first.")
