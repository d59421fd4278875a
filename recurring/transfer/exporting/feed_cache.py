"""Each task's events as this process last worked them out, so that a change redoes only its task.

They are kept under all that they depend on, so nothing has to be told of a change.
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
_FOR_A_TASK, _FOR_AN_EVENT = 900, 150


class Event(NamedTuple):
    """In the order in which they get a place in the feed."""

    rank: int
    at: datetime
    task_id: int
    text: str


@dataclass(slots=True)
class _Start:
    """As many of a task's events as have been asked for."""

    events: list[Event] = field(default_factory=list)
    is_whole: bool = False


class _Kept(NamedTuple):
    size: int
    tasks: dict[Hashable, _Start]


class _Accounts:
    """Those whose feeds were written longest ago give way."""

    def __init__(self) -> None:
        self._kept, self._size, self._lock = OrderedDict[str, _Kept](), 0, threading.Lock()

    def take(self, account: str) -> dict[Hashable, _Start]:
        """Takes them out, so that no two threads add to the same."""
        with self._lock:
            return self._remove(account)

    def put(self, account: str, kept: _Kept) -> None:
        if kept.size > MEMORY_LIMIT:
            return
        with self._lock:
            self._remove(account)
            self._kept[account] = kept
            self._size += kept.size
            while self._size > MEMORY_LIMIT:
                self._remove(next(iter(self._kept)))

    def _remove(self, account: str) -> dict[Hashable, _Start]:
        size, tasks = self._kept.pop(account, (0, {}))
        self._size -= size
        return tasks


_accounts = _Accounts()


class FeedMemory:
    """For one writing of one account's feed. What that does not ask for is forgotten."""

    def __init__(self, account: str) -> None:
        self._account, self._before = account, _accounts.take(account)
        self._tasks: dict[Hashable, _Start] = {}

    def events(self, basis: Hashable, afresh: Iterator[Event]) -> Iterator[Event]:
        """What `afresh` would give. It is only begun if more are wanted than last time."""
        start = self._tasks[basis] = self._before.get(basis) or _Start()
        yield from start.events
        if not start.is_whole:
            for event in islice(afresh, len(start.events), None):
                start.events.append(event)
                yield event
            start.is_whole = True

    def keep(self) -> None:
        texts = [event.text for start in self._tasks.values() for event in start.events]
        size = _FOR_A_TASK * (len(self._tasks) + 1) + _FOR_AN_EVENT * len(texts)
        _accounts.put(self._account, _Kept(size + sum(map(sys.getsizeof, texts)), self._tasks))
