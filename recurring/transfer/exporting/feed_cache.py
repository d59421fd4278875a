"""A cache of each task's events in the feed, so that a change redoes only its own task.

An entry's key holds all that its events depend on, so no entry ever has to be invalidated.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import NamedTuple

# In bytes, for all accounts together. One with 2,000 tasks takes about 4 MB.
MEMORY_LIMIT = 10 * 2**20
# The bytes that each takes in the cache, apart from its text.
_FOR_A_TASK = 900
_FOR_AN_EVENT = 150


class Event(NamedTuple):
    """One event of the feed. Events sort in the order in which they get a place in it."""

    rank: int
    at: datetime
    task_id: int
    text: str


@dataclass(slots=True)
class _TaskEvents:
    """As many of a task's events as have been asked for."""

    events: list[Event] = field(default_factory=list)
    is_whole: bool = False


class _Cached(NamedTuple):
    size: int
    tasks: dict[Hashable, _TaskEvents]


class _Accounts:
    """Every account's cached events. When it is full, the least recently used are evicted."""

    def __init__(self) -> None:
        self._cached = OrderedDict[str, _Cached]()
        self._size = 0
        self._lock = threading.Lock()

    def take(self, account: str) -> dict[Hashable, _TaskEvents]:
        """Removes and returns an account's events, so that no two threads add to them."""
        with self._lock:
            return self._remove(account)

    def put(self, account: str, cached: _Cached) -> None:
        if cached.size > MEMORY_LIMIT:
            return
        with self._lock:
            self._remove(account)
            self._cached[account] = cached
            self._size += cached.size
            while self._size > MEMORY_LIMIT:
                self._remove(next(iter(self._cached)))

    def _remove(self, account: str) -> dict[Hashable, _TaskEvents]:
        size, tasks = self._cached.pop(account, (0, {}))
        self._size -= size
        return tasks


_accounts = _Accounts()


class FeedCache:
    """The cache for one writing of one feed. Tasks that it does not ask for are dropped."""

    def __init__(self, account: str) -> None:
        self._account = account
        self._before = _accounts.take(account)
        self._tasks: dict[Hashable, _TaskEvents] = {}

    def events(self, basis: Hashable, afresh: Iterator[Event]) -> Iterator[Event]:
        """Yields what `afresh` would, and runs it only if the cache has too few."""
        cached = self._before.get(basis) or _TaskEvents()
        self._tasks[basis] = cached
        yield from cached.events
        if not cached.is_whole:
            for event in islice(afresh, len(cached.events), None):
                cached.events.append(event)
                yield event
            cached.is_whole = True

    def save(self) -> None:
        """Puts the events that were asked for back in the cache."""
        texts = [event.text for cached in self._tasks.values() for event in cached.events]
        size = _FOR_A_TASK * (len(self._tasks) + 1) + _FOR_AN_EVENT * len(texts)
        size += sum(map(sys.getsizeof, texts))
        _accounts.put(self._account, _Cached(size, self._tasks))
