"""What a tick must know of a task's records, kept in `Task.handled` to spare it a query. Pure.

The records are the truth. `NextRuns` writes this from them whenever they change.
"""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import Occurrence


class Cached(NamedTuple):
    handled: frozenset[Occurrence] = frozenset()
    """The occurrences that have a record, though the tick has yet to pass them."""
    owed_turns: tuple[datetime, ...] = ()
    """The local times, in order, of the taken occurrences that have yet to use their turn."""


def write_cache(cached: Cached) -> str | None:
    """Returns the text for `Task.handled`, or None if there is nothing to cache."""
    words = [f"{at.isoformat()}/{wall.isoformat()}" for at, wall in sorted(cached.handled)]
    words += [f"turn/{wall.isoformat()}" for wall in cached.owed_turns]
    return " ".join(words) or None


@lru_cache(maxsize=1024)
def read_cache(text: str | None) -> Cached:
    """Parses the text that `write_cache` returned."""
    handled = []
    owed_turns = []
    for word in (text or "").split():
        first, wall = word.split("/")
        if first == "turn":
            owed_turns.append(datetime.fromisoformat(wall))
        else:
            handled.append(Occurrence(datetime.fromisoformat(first), datetime.fromisoformat(wall)))
    return Cached(frozenset(handled), tuple(owed_turns))
