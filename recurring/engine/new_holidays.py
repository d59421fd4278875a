"""Reschedules tasks when an upgrade of the `holidays` package changes public holidays.

Tasks are moved in the same way as when their owner chooses another country.
"""

import logging
from datetime import datetime

import sqlalchemy as sa
from flask import current_app

from recurring.accounts.calendar import days_off_to_keep
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import Owner
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_holidays, follow_unknown_holidays
from recurring.engine.taken_turns import TakenTurns
from recurring.schedule import ScheduleError, stored
from recurring.schedule.public_holidays import read_days_off
from recurring.schedule.warnings import uses_holidays
from recurring.storage.bulk import flush_alike
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.fields import workable
from recurring.tasks.task import Task, many_tasks

_CHECKED_IN = "recurring.year_of_holidays"

log = logging.getLogger(__name__)


def follow_new_holidays(now: datetime) -> None:
    """Updates each owner's stored days off from the package, and reschedules tasks. Commits.

    The package cannot change while a process runs, so this checks only on the first call in each
    process, and again in each new year.
    """
    if current_app.extensions.get(_CHECKED_IN) == now.year:
        return
    in_use = sa.select(Owner.holidays).where(Owner.holidays.is_not(None)).distinct()
    for region in filter(None, session.scalars(in_use).all()):
        try:
            current = days_off_to_keep(region, now)
        except ScheduleError:
            log.warning("The holidays package no longer has %s. Its stored days are kept.", region)
            continue
        is_behind = (Owner.holidays == region) & Owner.known_days_off.is_distinct_from(current)
        for id in session.scalars(sa.select(Owner.id).where(is_behind)).all():
            # Check again under the lock, since another process may be doing the same update.
            owner = session.scalar(locked(sa.select(Owner).where(Owner.id == id, is_behind)))
            if owner:
                _update_days_off(owner, current, now)
            session.commit()
    current_app.extensions[_CHECKED_IN] = now.year


def _update_days_off(owner: Owner, current: str, now: datetime) -> None:
    """Stores an owner's new days off, and moves the tasks that they bear on."""
    was = owner.calendar
    old = read_days_off(was.known_days_off)
    new = read_days_off(current)
    years_in_both = old.keys() & new.keys()
    if years_in_both and all(old[year] == new[year] for year in years_in_both):
        owner.known_days_off = current
        return
    theirs = sa.select(Task).where(owned_by(Task, owner), Task.not_deleted()).order_by(Task.id)
    tasks = [
        task
        for task in many_tasks(locked(theirs))
        if workable(task) and uses_holidays(stored(task.schedule))
    ]
    taken_turns = TakenTurns(tasks)
    owner.known_days_off = current
    next_runs = NextRuns(tasks, owner.calendar, now)
    with next_runs.records.batching():
        for task in tasks:
            if years_in_both:
                follow_holidays(next_runs, task, was)
            else:
                follow_unknown_holidays(next_runs, task)
        flush_alike(tasks)
    taken_turns.follow(now)
