"""Reads and writes `Task.handled`, a cache that saves the tick from querying a task's runs.

The runs are authoritative, and `NextRuns` rewrites the cache whenever they change. The text is a
space-separated list of `<instant>/<local time>` for each handled occurrence, and `turn/<local
time>` for each owed turn, with times in ISO 8601.
"""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import Occurrence


class Cached(NamedTuple):
    handled: frozenset[Occurrence] = frozenset()
    """The occurrences that already have a run, but that the tick has not reached yet."""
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
