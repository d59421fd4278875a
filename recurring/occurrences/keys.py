"""What other apps know a to-do by. An occurrence has its UID while it is only a forecast."""

import re
from datetime import datetime
from functools import lru_cache

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.schedule import Occurrence, stored
from recurring.storage.db import Base, Id, session

_KEY = re.compile(r"todo-([0-9]{1,18})|task-([0-9]{1,18})-([0-9]{8})(T[0-9]{4}Z?)?")


class Installation(Base):
    """One row, made by a migration."""

    __tablename__ = "installation"

    id: Mapped[Id]
    # Random, so that no two sites give out the same UID.
    name: Mapped[str]


def uid_ending() -> str:
    return f".{session.scalars(sa.select(Installation.name)).one()}"


def occurrence_key(task_id: int, schedule: str, each: Occurrence) -> str:
    return f"task-{task_id}-{_name(schedule, each)}"


def ids_in(key: str) -> tuple[int | None, int | None, datetime | None] | None:
    """The to-do that a key names, or else the task and the time. None if it is not one of ours."""
    if not (found := _KEY.fullmatch(key)):
        return None
    if found[1]:
        return int(found[1]), None, None
    try:
        named = datetime.fromisoformat(found[3] + (found[4] or ""))
    except ValueError:
        return None
    return (None, int(found[2]), named) if 1970 < named.year < 2199 else None


def is_of_an_occurrence(key: str) -> bool:
    return key.startswith("task-")


def is_of_a_whole_day(key: str) -> bool:
    return "T" not in key


@lru_cache(maxsize=8192)
def _name(schedule: str, each: Occurrence) -> str:
    """By whichever of its local time and its instant travel leaves alone."""
    rule = stored(schedule).rule
    if rule.keeps_instant or rule.follows_real_clock:
        return f"{each.at:%Y%m%dT%H%M}Z"
    return f"{each.wall:%Y%m%d}" if rule.whole_day else f"{each.wall:%Y%m%dT%H%M}"
