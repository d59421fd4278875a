"""An event as it is stored, and the body that is sent for it."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from recurring.reminders.delivery import Delivery
from recurring.wording import reworded

BULK = "bulk"


class Event(NamedTuple):
    type: str
    about: str
    """Its to-do or task, as in "todo 7". A channel gets the events about one thing in order."""
    said: str | None
    """The to-do's title or the run's result. It is stored apart, since it can be a phrase."""
    facts: dict[str, Any]

    @classmethod
    def bulk(cls, cause: str, count: int) -> "Event":
        """Returns the event that stands for `count` others."""
        return cls(BULK, cause, None, {"cause": cause, "count": count})

    @property
    def columns(self) -> dict[str, Any]:
        """What a delivery stores of it, besides its type."""
        return {"about": self.about, "said": self.said, "facts": json.dumps(self.facts)}


def instant_text(at: datetime | None) -> str | None:
    return at.isoformat() if at else None


def data_of(delivery: Delivery, site: str) -> dict[str, Any]:
    """Returns the `data` of an event's body. As in any message, `todos` is always there."""
    facts = json.loads(delivery.facts or "{}")
    said = delivery.said and reworded(delivery.said)
    if delivery.type == BULK:
        return {**facts, "url": f"{site}/", "todos": []}
    if delivery.type == "run.ended":
        facts["run"]["result"] = said
        return {**facts, "url": f"{site}/tasks/{facts['task_id']}", "todos": []}
    todo = {"title": said, **facts}
    return {"title": said, "url": f"{site}/todos/{facts['id']}", "todos": [todo]}
