"""A browser's trip to the provider and back. What ties the two ends together is in its cookie."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Literal, NamedTuple

from flask import redirect, request
from flask import session as cookie
from werkzeug.wrappers import Response

from recurring.accounts.provider import ProviderError, Vouched, provider
from recurring.admission.slots import standing_aside
from recurring.config import settings
from recurring.i18n import _
from recurring.web.visitor import now

Purpose = Literal["sign in", "again", "link"]

_LASTS = timedelta(minutes=30)
_KEY = "trips"
# Several tabs can be on their way at once, but a cookie holds only 4 kB.
_MOST_TRIPS = 3
_LONGEST_BACK = 400
# A slow provider can then hold only a quarter of a process's threads.
_CALLERS = threading.BoundedSemaphore(16)


class Trip(NamedTuple):
    purpose: Purpose
    back: str
    zone: str | None
    login_id: int | None
    """The login that set out, for a purpose that needs one."""
    since: float
    state: str
    nonce: str
    code_verifier: str


def set_out(
    purpose: Purpose, back: str, zone: str | None = None, login_id: int | None = None
) -> Response:
    """Redirects to the provider. Raises ProviderError."""
    from recurring.accounts.provider import client

    with _calling():
        asked = client.begin(afresh=purpose == "again")
    if len(back.encode()) > _LONGEST_BACK:
        back = "/"
    secrets = (asked.state, asked.nonce, asked.code_verifier)
    trip = Trip(purpose, back, zone, login_id, now().timestamp(), *secrets)
    cookie[_KEY] = [list(each) for each in (trip, *_under_way())][:_MOST_TRIPS]
    return redirect(asked.url)


def end_trip() -> Trip | None:
    """Returns the trip that this request's state belongs to. Each is returned only once."""
    trips = _under_way()
    found = next((each for each in trips if each.state == request.args.get("state")), None)
    if found:
        cookie[_KEY] = [list(each) for each in trips if each is not found]
    return found


def who_returned(trip: Trip) -> Vouched:
    """Asks the provider whom it let in. Raises ProviderError."""
    from recurring.accounts.provider import client

    with _calling():
        return client.finish(request.args, trip.nonce, trip.code_verifier)


def why_no_trip() -> str:
    """Returns the likely reason why this browser has no trip with the request's state."""
    if not cookie:
        return _(
            "This browser came back without this site’s cookie. Allow cookies, and start from "
            "{address}, the address in RECURRING_BASE_URL.",
            address=settings().base_url,
        )
    return _("This sign-in was already used, took too long, or began in another browser.")


def _under_way() -> list[Trip]:
    trips = [Trip(*each) for each in cookie.get(_KEY, [])]
    return [each for each in trips if abs(now().timestamp() - each.since) <= _LASTS.total_seconds()]


@contextmanager
def _calling() -> Iterator[None]:
    """Waits for the provider with no connection to the database, and holding up no other page."""
    if not _CALLERS.acquire(blocking=False):
        said = _("Many people are waiting for {name}. Try again shortly.", name=provider().name)
        raise ProviderError(said)
    try:
        with standing_aside():
            yield
    finally:
        _CALLERS.release()
