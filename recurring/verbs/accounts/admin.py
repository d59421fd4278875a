"""What admins can do to accounts. A site always keeps one admin who can sign in.

None of it depends on the admin's own access to the account's lists.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.links import Invitation
from recurring.accounts.judging import already_judged
from recurring.accounts.members import households_of
from recurring.accounts.ownership import calendar_of, lock, owned_by, visible_to
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.engine.claimed import pause_end
from recurring.engine.next_run import NextRuns
from recurring.engine.resuming import resume
from recurring.engine.waiting_runs import drop_waiting
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.notices import backups as backup_notices
from recurring.reminders import summaries
from recurring.reminders.waiting import Reminder
from recurring.storage.db import count, session
from recurring.storage.locks import advisory_lock, locked
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.accounts.access import channels_of, end_access
from recurring.verbs.acting import begin, changing
from recurring.verbs.lists.members import leave_all
from recurring.wording import Phrase, code_of


def set_admin(user: User, admin: bool, now: datetime) -> None:
    _lock_account(user, losing_admin=not admin)
    user.admin = admin
    if not admin:
        backup_notices.release(user, now)
        session.execute(sa.delete(Invitation).where(Invitation.user_id == user.id))


@already_judged()
def disable(admin: User, user: User, now: datetime) -> None:
    """Disables an account: it leaves its shared lists, and its tasks and channels stop.

    Its paused tasks do not resume while it is disabled, even if their pause runs out.
    """
    _lock_account(user, losing_admin=True)
    begin(admin, now, user)
    end_access(user)
    for channel in channels_of(user):
        if not channel.suspended:
            channel.suspend("disabled")
    leave_all(user, now)
    with changing(now, visible_to(Task, user.id), Task.not_deleted()) as tasks:
        user.disabled = True
        for task in tasks:
            if task.state == "active":
                task.halt("stopped", now, Phrase("stop.disabled"))
            task.clear_next_run()
        drop_waiting("stopped", now, owned_by(Run, user))


@already_judged()
def enable(admin: User, user: User, now: datetime) -> None:
    """Enables an account. Its tasks and its channels carry on from now."""
    begin(admin, now, user)
    with changing(now, visible_to(Task, user.id), Task.not_deleted(), check_limit=False) as tasks:
        user.disabled = False
        by_owner = NextRuns.by_owner(tasks, now)
        for task in filter(workable, tasks):
            next_runs = by_owner[task.user_id]
            pause_ends_at = pause_end(task, calendar_of(task))
            is_pause_over = pause_ends_at and pause_ends_at <= now
            if code_of(task.stopped_because) == "stop.disabled" or is_pause_over:
                resume(next_runs, task, now)
            elif pause_ends_at:
                next_runs.start_from(task, now)
    for channel in channels_of(user):
        if channel.suspended == "disabled":
            summaries.resume(channel, now)


@already_judged()
def delete_account(user: User, now: datetime) -> None:
    """Deletes an account and its lists, except for those that another account shares."""
    _lock_account(user, losing_admin=True)
    recording.begin(user, now)
    leave_all(user, now)
    recording.finish()
    # Take these locks first, to wait for any tick or sender that is working on the account.
    # Otherwise the delete could deadlock with it.
    session.execute(locked(sa.select(Task.id).where(visible_to(Task, user.id))))
    theirs = Reminder.id.in_(sa.select(Todo.id).where(visible_to(Todo, user.id)))
    session.execute(locked(sa.select(Reminder.id).where(theirs)))
    session.execute(locked(sa.select(Channel.id).where(owned_by(Channel, user))))
    advisory_lock("outbox")
    for owner in (*households_of(user), user):
        session.delete(owner)


def _lock_account(user: User, *, losing_admin: bool) -> None:
    """Locks an account, and raises if the change would leave the site with no admin."""
    advisory_lock("accounts")
    lock(user)
    others = count(User, User.admin.is_(True), User.disabled.is_(False), User.id != user.id)
    if losing_admin and user.admin and not user.disabled and not others:
        raise Invalid("account", _("This is the only admin. Make another account an admin first."))
