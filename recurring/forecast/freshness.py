"""Tells a program that polls whether to-dos and their forecast may have changed."""

import hashlib
from datetime import datetime

import sqlalchemy as sa

from recurring import __version__
from recurring.accounts.calendar import Calendar
from recurring.schedule import ZONE_RULES
from recurring.storage.db import session
from recurring.tasks.task import Task


def freshness_tag(
    revisions: dict[int, int], tasks: sa.ColumnElement[bool], calendar: Calendar, now: datetime
) -> str:
    """Returns a tag that changes with the owners' revisions, the day and the release.

    `tasks` picks those whose forecast is shown.
    """
    is_behind = (Task.wake_at <= now) | (Task.next_run_at <= now)
    adds_todos = Task.automation.is_(False)
    hour = None
    # An inactive account's tasks write nothing as time passes, so the hour stands in for a write.
    if session.scalar(sa.select(sa.exists().where(tasks, adds_todos, is_behind))):
        hour = now.replace(minute=0, second=0, microsecond=0)
    # The caller read the calendar before the revisions, so it may be older than they are.
    basis = (__version__, ZONE_RULES, revisions, calendar, calendar.today(now), hour)
    return hashlib.sha256(repr(basis).encode()).hexdigest()[:24]
