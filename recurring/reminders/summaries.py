"""When each channel gets its summary, and the last message before an account rests."""

from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.channel import LISTENING, Channel
from recurring.accounts.user import TOLD_INACTIVE_AFTER, User, active_until
from recurring.reminders.delivery import new_delivery, post
from recurring.schedule import JUST, resolve, start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage import bulk
from recurring.storage.db import locked, session

BATCH_SIZE = 1000
RESTING = (
    f"You have not opened Recurring for {TOLD_INACTIVE_AFTER.days} days, so your daily and weekly "
    "chores and your summary rest until you do. Anything rarer still comes, and reminds you."
)


def summarise_due(now: datetime) -> int:
    """Takes a batch of the channels whose time has come, and counts them."""
    due = sa.select(Channel.id).where(Channel.wake_at <= now).order_by(Channel.wake_at)
    if session.scalar(due.limit(1)) is None:
        return 0
    ids = session.scalars(locked(due.limit(BATCH_SIZE), skip=True)).all()
    follow(now, bulk.among(Channel.id, ids))
    return len(ids)


def follow(now: datetime, *which: sa.ColumnElement[bool], afresh: bool = False) -> None:
    """Posts what these channels are owed. `afresh`, they are owed nothing whose time is past."""
    ids = sa.select(Channel.id).where(LISTENING, *which).order_by(Channel.id)
    held = bulk.among(Channel.id, session.scalars(locked(ids)).all())
    about = (Channel.id, Channel.user_id, Channel.kinds, Channel.summary_day)
    query = sa.select(
        *about, User.zone, User.vacations, User.summary_at, User.last_seen_at
    ).join_from(Channel, User)
    rows, moved = list[dict[str, Any]](), list[dict[str, Any]]()
    for id, user_id, kinds, day, zone, vacations, hour, seen_at in session.execute(
        query.where(held)
    ):
        calendar = Calendar(zone, vacations=vacations)
        rests_at = active_until(seen_at, TOLD_INACTIVE_AFTER, calendar) + JUST
        today, place = calendar.today(now), calendar.place()
        if rests_at <= now:
            resting = {"occasion": f"rest {seen_at:%Y%m%d}", "said": RESTING}
            if {"reminder", "summary", "alert"} & set(kinds):
                rows.append(new_delivery("alert", user_id, id, now, **resting))
            moved.append({"id": id, "summary_day": None, "wake_at": None})
        elif hour is None or "summary" not in kinds:
            moved.append({"id": id, "summary_day": None, "wake_at": rests_at})
        else:
            is_past = resolve(datetime.combine(today, hour), place.zone) <= now
            is_owed = day is not None and day <= today and not afresh
            if is_past and is_owed:
                ends = start_of(today + DAY, place)
                about_it = {"occasion": f"summary {today}", "expires_at": ends}
                rows.append(new_delivery("summary", user_id, id, now, **about_it))
            following: date = today + DAY if is_past else today
            at = resolve(datetime.combine(following, hour), place.zone)
            moved.append({"id": id, "summary_day": following, "wake_at": min(at, rests_at)})
    post(rows)
    bulk.update(Channel, moved)
