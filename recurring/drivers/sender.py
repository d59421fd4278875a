"""Sending what is in the outbox. Every driver uses it.

One thread talks to the database, in bulk. Each attempt has a thread of its own, which only waits
on the network, so a channel that hangs costs the others nothing.
"""

import logging
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from functools import partial

from flask import Flask
from sqlalchemy.exc import DBAPIError

from recurring import clock
from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendars_of
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.invalid import Invalid
from recurring.messages import attempt_for
from recurring.reminders import outbox
from recurring.reminders.outbox import Claim
from recurring.reminders.transports.attempt import Attempt, Result
from recurring.storage.db import session

# Each holds two sockets, and a process may have only 1,024 files open.
_MOST_GOING = 250
_MOST_AT_ONCE = 50
_GATHER = timedelta(seconds=1)
_GLANCE = 0.25
_AFTER_FAILURE = 5.0

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app, self._shutdown = app, shutdown
        self._pool = ThreadPoolExecutor(_MOST_GOING, thread_name_prefix="attempt")
        self._going: dict[Future[Result], Claim] = {}
        self._is_finishing = self._may_have_more = False
        self._thread = threading.Thread(target=self._run, name="sender", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def finish(self) -> None:
        """Returns once nothing is due or, in a shutdown, once nothing is on its way."""
        self._is_finishing = True
        if not self._thread.ident:
            self.start()
        self._thread.join()
        self._pool.shutdown(wait=False)

    def _run(self) -> None:
        while not self._shutdown.cut_off():
            is_last = self._is_finishing or self._shutdown.requested()
            has_failed = not try_step(self._app, self._send_messages)
            if is_last and not self._going and (has_failed or not self._may_have_more):
                return
            if has_failed:
                self._rest(_AFTER_FAILURE)
            elif self._going:
                wait(self._going, 0 if self._may_have_more else _GLANCE, FIRST_COMPLETED)
                # Those that end meanwhile are recorded together.
                wait(self._going, 0.02)
            elif not self._may_have_more:
                self._rest(_GLANCE)

    def _rest(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self._shutdown.cut_off():
            time.sleep(0.05)
            if self._is_finishing and not self._going:
                return

    def _send_messages(self) -> None:
        self._record()
        gather = timedelta() if self._is_finishing else _GATHER
        room = 0 if self._shutdown.requested() else _MOST_GOING - len(self._going)
        self._may_have_more = room > 0 and outbox.any_due(clock.now(), gather)
        if self._may_have_more:
            claims = outbox.claim(now := clock.now(), min(room, _MOST_AT_ONCE), gather)
            calendars = calendars_of({each.delivery.user_id for each in claims})
            attempts = [_prepared(each, calendars, now) for each in claims]
            session.commit()
            for claim, attempt in zip(claims, attempts, strict=True):
                self._going[self._pool.submit(attempt)] = claim

    def _record(self) -> None:
        """They stay in hand until this has committed, so a database that is away repeats none."""
        if ended := [each for each in self._going if each.done()]:
            results = [(self._going[each], _result(each)) for each in ended]
            outbox.record(results, clock.now())
            for each in ended:
                del self._going[each]
            for (delivery, *_), result in results:
                if result.reason and result != outbox.EMPTY:
                    said = f'reason={result.reason} result="{result.said or ""}"'
                    log.warning("delivery=%d attempt=%d %s", delivery.id, delivery.attempts, said)


def _prepared(claim: Claim, calendars: dict[int, Calendar], now: datetime) -> Attempt:
    try:
        return attempt_for(claim, calendars[claim.delivery.user_id], now)
    except DBAPIError:
        raise
    except Invalid:
        return partial(Result, "error", "its address is not valid")
    except Exception as error:
        return partial(_fault, error)


def _result(ended: Future[Result]) -> Result:
    return _fault(error) if (error := ended.exception()) else ended.result()


def _fault(error: BaseException) -> Result:
    # Only its kind: the message could quote a title or a URL.
    return Result("error", f"Recurring could not send it: {type(error).__name__}", True)
