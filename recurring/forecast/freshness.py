"""Builds the tag by which a polling client learns that to-dos or forecasts may have changed."""

import hashlib
from datetime import datetime

import sqlalchemy as sa

from recurring import __version__
from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.i18n import reader
from recurring.schedule import ZONE_RULES
from recurring.storage.db import session
from recurring.storage.model import Instant
from recurring.tasks.task import OF_KIND, PUT_OFF, Task

_NOW = sa.bindparam("now", type_=Instant)
_LISTS = sa.select(Task.list_id).where(visible_to(Task, sa.bindparam("user")), OF_KIND["todo"])
_BEHIND = sa.union_all(
    _LISTS.where(Task.wake_at <= _NOW), _LISTS.where(PUT_OFF, Task.next_run_at <= _NOW)
)


def lists_behind(user: User, now: datetime) -> set[int | None]:
    """Returns the lists that have a task that is behind, such as an inactive account's.

    Its forecast changes with time, although no revision rises. None stands for the Inbox.
    """
    return set(session.connection().scalars(_BEHIND, {"user": user.id, "now": now}))


def freshness_tag(stored: object, calendar: Calendar, now: datetime, *, is_behind: bool) -> str:
    """Returns a tag that changes with `stored`, the day, the reader and the release.

    It also changes hourly if `is_behind`. `stored` stands for the rows that are shown, as their
    owners' revisions do.
    """
    hour = now.replace(minute=0, second=0, microsecond=0) if is_behind else None
    # Include the calendar itself. The caller read it before the revisions, so it may be older than
    # they are.
    basis = (__version__, ZONE_RULES, stored, calendar, calendar.today(now), hour, reader())
    return hashlib.sha256(repr(basis).encode()).hexdigest()[:24]
