"""Lets a process's runners choose their next runs fairly, while others are still committing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from recurring import clock
from recurring.jobs import queue
from recurring.storage.locks import advisory_lock, begin_writing
from recurring.tasks.run import Run

# The accounts whose runs have been chosen, and which the database does not yet show as busy.
# Without it, runners that choose at the same moment would all find the same account idle.
_starting: list[int] = []
_changed = threading.Condition()
# In seconds. The wait is only for fairness, and the waiter may hold locks, so it has a limit.
_LONGEST_WAIT = 1.0


@contextmanager
def next_run(spare: bool) -> Iterator[Run | None]:
    """Gives the next run to start, locked, or None. The block must start it and commit."""
    # The database's locks come first, since it could not see a deadlock through `_changed`.
    begin_writing()
    if spare:
        advisory_lock("spare runners")
    with _changed:
        run = queue.next_of_an_idle_account(clock.now(), spare, besides=_starting)
        if run is None:
            _changed.wait_for(lambda: not _starting, _LONGEST_WAIT)
            run = queue.next_of_any_account(clock.now(), spare)
        account_ids = [run.user_id] if run else []
        _starting.extend(account_ids)
    try:
        yield run
    finally:
        with _changed:
            for id in account_ids:
                _starting.remove(id)
            _changed.notify_all()
