"""Giving an account the language, clock, date order, week and holidays that suit its browser."""

from datetime import datetime
from typing import cast

import sqlalchemy as sa

from recurring.accounts.customs import Customs
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.schedule.public_holidays import countries
from recurring.storage.db import count
from recurring.tasks.task import Task
from recurring.verbs.accounts.preferences import Preferences, change_preferences

_DEFAULTS = {
    "language": "en",
    "clock": 24,
    "date_format": "iso",
    "week_starts": "monday",
    "holidays": None,
}


def open_to_change(user: User) -> list[str]:
    """Returns the settings that are at their defaults."""
    return [name for name, value in _DEFAULTS.items() if getattr(user, name) == value]


def proposal_for(user: User, customs: Customs) -> Preferences:
    """Returns the settings that the browser would change. Any that the person has chosen stay."""
    usual = {
        "language": customs.language,
        "clock": customs.clock,
        "date_format": customs.date_format,
        "week_starts": customs.week_starts,
        "holidays": customs.country if customs.country and customs.country in countries() else None,
    }
    names = [name for name in open_to_change(user) if usual[name] != getattr(user, name)]
    return cast(Preferences, {name: usual[name] for name in names})


def start_with(user: User, customs: Customs) -> None:
    """Gives a new account its browser's settings, as a start that Undo does not reach."""
    with recording.suspended():
        for name, value in proposal_for(user, customs).items():
            setattr(user, name, value)
        user.was_offered_formats = True


def answer_offer(user: User, accepted: Preferences, now: datetime) -> None:
    """Applies the settings that were accepted, which may be none, and ends the offer."""
    change_preferences(user, now, **accepted)
    user.was_offered_formats = True


def minds_holidays(user: User) -> bool:
    """Returns whether public holidays would move any of the account's own dates."""
    counts_workdays = Task.schedule.contains("workday") | Task.due_within.contains("workday")
    return _has_task(user, counts_workdays | Task.schedule.contains("holiday"))


def counts_by_weeks(user: User) -> bool:
    """Returns whether the account has a schedule like "3 times a week"."""
    return _has_task(user, Task.schedule.contains(" a week"))


def _has_task(user: User, *which: sa.SQLColumnExpression[bool]) -> bool:
    return count(Task, owned_by(Task, user), Task.not_deleted(), sa.and_(*which)) > 0
