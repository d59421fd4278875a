"""Telling an account that its ways to sign in have changed."""

from datetime import datetime

from recurring.accounts.user import User
from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import listeners
from recurring.wording import Phrase


def announce(user: User, phrase: Phrase, now: datetime) -> None:
    """Sends an alert with this title, which is a phrase from `wording/ways_in.py`."""
    channels = listeners({user.id}, "alert")[user.id]
    post([new_delivery("alert", user.id, each.channel_id, now, said=phrase) for each in channels])
