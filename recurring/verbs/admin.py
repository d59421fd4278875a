"""What admins can do to accounts. A site always keeps one admin who can sign in."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.feeds import Feed
from recurring.accounts.links import ResetLink
from recurring.accounts.logins import end_logins
from recurring.accounts.ownership import hold, owned
from recurring.accounts.tokens import Token
from recurring.accounts.user import User
from recurring.db import count, locked, session, take_turns
from recurring.invalid import Invalid
from recurring.tasks.run import Run, drop_queued
from recurring.tasks.task import Task
from recurring.verbs import tasks as controls

_DISABLED = "The account was disabled."


def set_admin(user: User, admin: bool) -> None:
    _hold(user, losing_admin=not admin)
    user.admin = admin


def disable(user: User, now: datetime) -> None:
    _hold(user, losing_admin=True)
    user.disabled = True
    end_logins(user)
    for credential in (Token, ResetLink, Feed):
        session.execute(sa.delete(credential).where(credential.user_id == user.id))
    for task in session.scalars(
        locked(owned(Task, user).where((Task.state == "active") | Task.wake_at.is_not(None)))
    ).all():
        task.halt("stopped", now, _DISABLED)
    drop_queued("stopped", Run.user_id == user.id)


def enable(user: User, now: datetime) -> None:
    """Its tasks carry on from now."""
    hold(user)
    user.disabled = False
    for task in session.scalars(owned(Task, user).where(Task.stopped_because == _DISABLED)).all():
        controls.resume(user, task, now)


def delete_account(user: User) -> None:
    _hold(user, losing_admin=True)
    # Waits for any tick that holds them, which would otherwise deadlock with the delete.
    session.execute(locked(sa.select(Task.id).where(Task.user_id == user.id)))
    session.delete(user)


def _hold(user: User, losing_admin: bool) -> None:
    take_turns("accounts")
    hold(user)
    others = count(User, User.admin.is_(True), User.disabled.is_(False), User.id != user.id)
    if losing_admin and user.admin and not user.disabled and not others:
        raise Invalid("account", "This is the only admin. Make another account an admin first.")
