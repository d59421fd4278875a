"""Builds the tag by which a polling client learns that to-dos or forecasts may have changed."""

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

    `tasks` is a condition that selects the tasks whose forecast is shown.
    """
    is_behind = (Task.wake_at <= now) | (Task.next_run_at <= now)
    adds_todos = Task.automation.is_(False)
    hour = None
    # A task that is behind, such as an inactive account's, has a forecast that changes with time
    # although no revision rises. So make the tag change every hour.
    if session.scalar(sa.select(sa.exists().where(tasks, adds_todos, is_behind))):
        hour = now.replace(minute=0, second=0, microsecond=0)
    # Include the calendar itself. The caller read it before the revisions, so it may be older than
    # they are.
    basis = (__version__, ZONE_RULES, revisions, calendar, calendar.today(now), hour)
    return hashlib.sha256(repr(basis).encode()).hexdigest()[:24]
