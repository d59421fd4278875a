"""Shared helpers for transports: making one send attempt and interpreting the response."""

import json
import re
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import NamedTuple

from werkzeug.http import parse_date

from recurring import clock
from recurring.config import settings
from recurring.net.outgoing import Answer, Failure, Request, send
from recurring.wording import Phrase

PATIENCE = 10
# The cap on Retry-After. Four retries at this interval fit within the day before a reminder
# expires, so a channel that always asks us to wait still fails for good and gets a notice.
LONGEST_WAIT = timedelta(hours=4)
# As many bytes of a refusal as are read for its cause.
_LONGEST_REFUSAL = 2000


class Result(NamedTuple):
    """The result of one send attempt."""

    reason: str | None = None
    """None if it was sent."""
    detail: str | None = None
    """A `Phrase` or a system error message. It never contains secrets."""
    may_pass: bool = False
    """True if the failure may be temporary, so the delivery should be retried."""
    wait: timedelta = timedelta()
    """How long the receiver asked us to wait, with Retry-After."""


Attempt = Callable[[], Result]


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def fitted(write: Callable[[int], object], most_bytes: int) -> bytes:
    """Serialises `write(room)` as JSON, halving `room` (bytes for text) until it fits."""
    room = most_bytes * 3 // 5
    body = as_json(write(room))
    while len(body) > most_bytes and room > 100:
        room //= 2
        body = as_json(write(room))
    return body


def for_a_header(text: str) -> str:
    """Returns the text on one line, with "=?" broken up to prevent RFC 2047 decoding."""
    return " ".join(text.split()).replace("=?", "=\N{WORD JOINER}?")


def posting(
    url: str,
    headers: dict[str, str],
    body: bytes,
    gone: Collection[int] = (),
    busy: Collection[int] = (),
    judge: Callable[[Answer], Result | None] = lambda answer: None,
) -> Attempt:
    """Returns an attempt that POSTs `body` to `url`.

    `gone` lists the HTTP statuses that mean the subscription no longer exists, and `busy` any
    additional statuses that should be retried. `judge` may read a refusal in the service's own
    terms, and returns None to leave it to its status.
    """
    allowed = settings().allowed_networks
    request = Request("POST", url, {"User-Agent": "Recurring"} | headers, body)

    def attempt() -> Result:
        answer = send(request, allowed, PATIENCE, keep=_LONGEST_REFUSAL)
        # A 2xx status means delivered, even if the rest of the response never arrives.
        if answer.status // 100 == 2:
            return Result()
        if answer.failure and not answer.status:
            return _unanswered(answer.failure)
        return judge(answer) or _refusal(answer, gone, busy)

    return attempt


def _unanswered(failure: Failure) -> Result:
    if failure.reason == "error":
        return Result("error", failure.said, may_pass=True)
    # These reasons are self-explanatory, so they need no detail.
    return Result(failure.reason, may_pass=failure.reason != "private_address")


def _refusal(answer: Answer, gone: Collection[int], busy: Collection[int]) -> Result:
    status = answer.status
    detail = Phrase("http.status", status=status)
    if status in gone:
        return Result("gone", detail)
    if status // 100 == 3:
        return Result("refused", Phrase("http.redirect", status=status))
    wait = waiting_time(answer.headers.get("Retry-After", ""))
    if wait is not None:
        return Result("error", detail, may_pass=True, wait=wait)
    if status in (408, 429, *busy) or status >= 500:
        return Result("error", detail, may_pass=True)
    return Result("refused", detail)


def waiting_time(header: str) -> timedelta | None:
    """Parses a Retry-After header (seconds or an HTTP date), capped at LONGEST_WAIT."""
    header = str(header).strip()
    if re.fullmatch(r"\d+(\.\d+)?", header):
        seconds = float(header)
    elif until := parse_date(header):
        seconds = (until - clock.now()).total_seconds()
    else:
        return None
    return timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))
