"""The to-do that tells an owner that an automation failed, or did not run."""

from datetime import datetime, timedelta
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.config import settings
from recurring.tasks.occurrence_todo import Template

# A day, on the day that the clocks go back.
_SOON = timedelta(hours=25)


def notice(calendar: Calendar, task: Template, what: str, now: datetime) -> dict[str, Any]:
    """Insert it with `store.add_new`: a unique index allows a task one open notice."""
    return {
        "user_id": task.user_id,
        "task_id": task.id,
        "notice": True,
        "title": f"“{task.title[:450]}” {what}",
        "notes": f"[See its log]({settings().base_url or ''}/tasks/{task.id})",
        "due_date": calendar.today(now),
        "created_at": now,
    }


def will_be_missed(dropped: datetime, following: datetime | None) -> bool:
    """Nobody needs telling of a dropped occurrence when another follows within a day."""
    return following is None or following - dropped > _SOON
