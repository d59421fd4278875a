"""Sends the deliveries in the outbox. Used by every driver.

One thread does all the database work, in batches. Each delivery attempt gets its own thread, which
only does network I/O, so a channel that hangs does not delay the others.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from functools import partial

from flask import Flask
from sqlalchemy.exc import DBAPIError

from recurring import clock
from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendars_of
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import OUTAGES, Unavailable, try_step
from recurring.drivers.waiting_work import ASK_EVERY, WaitingWork
from recurring.forecast.summary import day_of
from recurring.invalid import Invalid
from recurring.notices import channels as channel_notices
from recurring.reminders import outbox
from recurring.reminders.choosing import Claim
from recurring.reminders.composing import attempt_for
from recurring.reminders.transports.attempt import Attempt, Result
from recurring.storage.db import session
from recurring.wording import Phrase

# An attempt uses two sockets, and a process may be allowed only 1,024 open files.
_MAX_IN_FLIGHT = 250
_MAX_CLAIMED_AT_ONCE = 50
# A new delivery waits this long for others that can go in the same message.
_GATHER = timedelta(seconds=1)
_POLL_SECONDS = 0.25
_SECONDS_AFTER_FAILURE = 5.0
# A sender that should end tries this often to store its results. After that their leases run out,
# as they do after a crash.
_LAST_TRIES = 5
# Any sender gives up in the same way on a result that a working database has refused this often.
_MOST_REFUSALS = 3

log = logging.getLogger(__name__)


class Sender:
    """The thread that claims due deliveries, starts their attempts and records the results."""

    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app = app
        self._shutdown = shutdown
        self._pool = ThreadPoolExecutor(_MAX_IN_FLIGHT, thread_name_prefix="attempt")
        self._in_flight: dict[Future[Result], Claim] = {}
        self._refusals = Counter[Future[Result]]()
        self._waiting_work = WaitingWork(app)
        self._finishing = threading.Event()
        self._may_have_more = False
        self._thread = threading.Thread(target=self._run, name="sender", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def finish(self) -> None:
        """Sends all that is due and stops. In a shutdown it only waits for what is in flight."""
        self._finishing.set()
        if not self._thread.ident:
            self.start()
        self._thread.join()
        self._pool.shutdown(wait=False)

    def _run(self) -> None:
        last_failures = 0
        while not self._shutdown.cut_off():
            is_last = self._finishing.is_set() or self._shutdown.requested()
            has_failed = not try_step(self._app, self._send_messages)
            if is_last and not self._in_flight and (has_failed or not self._may_have_more):
                return
            if is_last and has_failed:
                last_failures += 1
            else:
                last_failures = 0
            if last_failures == _LAST_TRIES:
                log.error("%d messages have no stored result, and may repeat", len(self._in_flight))
                return
            if has_failed:
                self._pause_after_failure()
            elif self._in_flight:
                timeout = 0 if self._may_have_more else _POLL_SECONDS
                wait(self._in_flight, timeout, FIRST_COMPLETED)
                # A short further wait lets attempts that end close together be recorded together.
                wait(self._in_flight, timeout=0.02)
            elif not self._may_have_more:
                self._wait_for_a_delivery()

    def _wait_for_a_delivery(self) -> None:
        """Sleeps until a delivery may be ready to claim, or until the sender should end."""
        seconds = _POLL_SECONDS
        while not self._finishing.wait(seconds) and not self._shutdown.requested():
            due_at = self._waiting_work.first_delivery_at()
            # A new delivery gathers for as long as this sleep lasts, so it is still seen in time.
            seconds = ASK_EVERY
            if due_at:
                seconds = min(seconds, (due_at + _GATHER - clock.now()).total_seconds())
            if seconds <= 0:
                return

    def _pause_after_failure(self) -> None:
        """Sleeps for a few seconds, or until the sender should end."""
        until = time.monotonic() + _SECONDS_AFTER_FAILURE
        while time.monotonic() < until and not self._shutdown.cut_off():
            time.sleep(0.05)
            if self._finishing.is_set() and not self._in_flight:
                return

    def _send_messages(self) -> None:
        """Records the attempts that have ended, and starts one batch of new ones."""
        self._record_results()
        gather = timedelta() if self._finishing.is_set() else _GATHER
        room = _MAX_IN_FLIGHT - len(self._in_flight)
        if room <= 0 or self._shutdown.requested():
            self._may_have_more = False
            return
        self._may_have_more = outbox.any_due(clock.now(), gather)
        if not self._may_have_more:
            return

        now = clock.now()
        claims = outbox.claim(now, min(room, _MAX_CLAIMED_AT_ONCE), gather)
        calendars = calendars_of({claim.delivery.user_id for claim in claims})
        attempts = [_prepare_attempt(claim, calendars, now) for claim in claims]
        session.commit()
        for claim, attempt in zip(claims, attempts, strict=True):
            future = self._pool.submit(attempt)
            self._in_flight[future] = claim

    def _record_results(self) -> None:
        """Stores the results of the attempts that have ended, and logs those that failed."""
        ended = [future for future in self._in_flight if future.done()]
        if not ended:
            return
        results = [(self._in_flight[future], _result_of(future)) for future in ended]
        is_all_stored = _is_stored(record, results)
        # An attempt is forgotten only after its commit. If the database is down, its result is
        # stored at the next try, and no message is sent twice.
        for future, (claim, result) in zip(ended, results, strict=True):
            if not (is_all_stored or _is_stored_alone(claim, result)):
                self._refusals[future] += 1
                if self._refusals[future] < _MOST_REFUSALS:
                    continue
                log.error("delivery=%d has no stored result, and may repeat", claim.delivery.id)
            del self._in_flight[future]
            del self._refusals[future]
            if result.reason and result != outbox.EMPTY:
                delivery = claim.delivery
                said = f'reason={result.reason} result="{result.detail or ""}"'
                log.warning("delivery=%d attempt=%d %s", delivery.id, delivery.attempts, said)
        if self._refusals:
            raise Unavailable(f"{len(self._refusals)} results could not be stored")


def record(results: Sequence[tuple[Claim, Result]], now: datetime) -> None:
    """Commits how these attempts went, along with the notices that follow from that."""
    endings = outbox.record(results, now)
    channel_notices.after_deliveries(endings, now)
    session.commit()


def _record_bare(results: outbox.Results, now: datetime) -> None:
    """Commits only whether these attempts went, with no detail and no notice."""
    outbox.record([(claim, result._replace(detail=None)) for claim, result in results], now)
    session.commit()


def _is_stored_alone(claim: Claim, result: Result) -> bool:
    """Stores as much of one result as it can, and returns whether that was anything."""
    return any(_is_stored(store, [(claim, result)]) for store in (record, _record_bare))


def _is_stored(store: Callable[[outbox.Results, datetime], None], results: outbox.Results) -> bool:
    """Calls `store`, and returns whether it succeeded. It raises only if the database is down."""
    try:
        store(results, clock.now())
    except OUTAGES:
        raise
    except Exception:
        log.exception("Storing the results of %d messages failed", len(results))
        session.rollback()
        return False
    return True


def _prepare_attempt(claim: Claim, calendars: dict[int, Calendar], now: datetime) -> Attempt:
    """Returns a function that sends the message, or returns an error if composing it failed."""
    try:
        return attempt_for(claim, calendars[claim.delivery.user_id], day_of, now)
    except DBAPIError:
        raise
    except Invalid:
        return partial(Result, "error", Phrase("delivery.bad_address"))
    except Exception as error:
        return partial(_fault, error)


def _result_of(attempt: Future[Result]) -> Result:
    error = attempt.exception()
    if error:
        return _fault(error)
    return attempt.result()


def _fault(error: BaseException) -> Result:
    # Only the error's type is stored, because its message could quote a title or a URL.
    return Result("error", Phrase("delivery.fault", error=type(error).__name__), may_pass=True)
