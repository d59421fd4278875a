"""Telling an account that a notice has opened, got worse or closed."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.job_alerts import put_off_flapping
from recurring.reminders.listeners import listeners
from recurring.wording import Phrase


class Alert(NamedTuple):
    user_id: int
    notice_id: int
    title: Phrase
    """Our own wording, even if the user renamed the notice, so that it says what happened."""
    job_list_id: int | None = None
    """This and the rest are only for a job, and are as in `Delivery`."""
    how: Phrase | None = None
    output: str | None = None


def alert(alerts: Sequence[Alert], now: datetime, but_channel: int | None = None) -> None:
    """Queues each alert on its account's channels that accept alerts, except `but_channel`."""
    by_account = listeners({each.user_id for each in alerts}, "alert")
    rows = []
    for user_id, notice_id, title, job_list_id, how, output in alerts:
        for listener in by_account[user_id]:
            if listener.channel_id == but_channel:
                continue
            row = new_delivery("alert", user_id, listener.channel_id, now, notice_id, said=title)
            row |= {"job_list_id": job_list_id, "how": how, "output": output}
            rows.append(row)
    put_off_flapping(rows, now)
    post(rows)
