"""Telling an account that a notice has opened, got worse or closed."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import listeners


class Alert(NamedTuple):
    user_id: int
    notice_id: int
    said: str


def alert(alerts: Sequence[Alert], now: datetime, but_channel: int | None = None) -> None:
    channels = listeners({each.user_id for each in alerts}, "alert")
    post(
        [
            new_delivery("alert", user_id, each.channel_id, now, todo_id=notice_id, said=said)
            for user_id, notice_id, said in alerts
            for each in channels[user_id]
            if each.channel_id != but_channel
        ]
    )
