"""Caches the feed's events per task, so that editing a task rebuilds only that task's events.

A cache key includes everything that the events depend on, so entries never need invalidating.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import NamedTuple

# In bytes, for all accounts together. An account with 2,000 tasks takes about 4 MB.
MEMORY_LIMIT = 10 * 2**20
# The overhead in bytes of a cached task and of a cached event, not counting the event's text.
_FOR_A_TASK = 900
_FOR_AN_EVENT = 150


class Event(NamedTuple):
    """An event in the feed. Events sort by priority: if the feed is full, the last are dropped."""

    rank: int
    at: datetime
    task_id: int
    text: str


@dataclass(slots=True)
class _TaskEvents:
    """A task's events generated so far. `is_whole` means that there are no more to generate."""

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
        """Removes and returns an account's events, so that only one thread can extend them."""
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
    """An account's cache while its feed is being built. `save` drops tasks that were not used."""

    def __init__(self, account: str) -> None:
        self._account = account
        self._before = _accounts.take(account)
        self._tasks: dict[Hashable, _TaskEvents] = {}

    def events(self, basis: Hashable, afresh: Iterator[Event]) -> Iterator[Event]:
        """Yields the events cached under the key `basis`, then continues from `afresh`.

        `afresh` generates all the task's events from the first. It is only consumed if the caller
        wants more events than are cached.
        """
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
