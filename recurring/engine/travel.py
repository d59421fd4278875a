"""Changing an account's time zone."""

from contextlib import suppress
from datetime import datetime

from recurring.accounts.logins import Login
from recurring.accounts.ownership import hold, owned
from recurring.accounts.user import User
from recurring.accounts.users import clean_zone
from recurring.db import locked, session
from recurring.engine.visits import handle_all_due
from recurring.schedule import ScheduleError
from recurring.tasks.next_run import keep_local_time
from recurring.tasks.task import Task


def change_zone(user: User, zone: str, now: datetime) -> None:
    zone = clean_zone(zone)
    hold(user)
    if zone == user.zone:
        return
    # What came due in the old zone keeps the old zone's dates.
    handle_all_due(user, now)
    waking = session.scalars(locked(owned(Task, user).where(Task.wake_at.is_not(None)))).all()
    user.zone, user.previous_zone = zone, None
    for task in waking:
        # A tick stops a task that cannot be worked out, with its reason.
        with suppress(ScheduleError):
            keep_local_time(user, task, now)


def report_zone(login: Login, zone: str, now: datetime) -> None:
    """Only a browser that has itself moved changes the zone, so two devices do not fight."""
    zone, user = clean_zone(zone), login.user
    if zone == login.zone:
        return
    hold(user)
    login.zone = zone
    if zone != user.zone and not user.zone_fixed:
        previous = user.zone
        change_zone(user, zone, now)
        user.previous_zone = previous


def undo_zone_change(user: User, now: datetime) -> None:
    hold(user)
    if user.previous_zone:
        change_zone(user, user.previous_zone, now)
