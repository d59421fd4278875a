"""One try at sending, and what its answer means."""

import json
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import NamedTuple

from werkzeug.http import parse_date

from recurring import clock
from recurring.config import settings
from recurring.net.outgoing import Answer, Failure, Request, send
from recurring.wording import Phrase

PATIENCE = 10
# Four such waits end within a reminder's day, so a channel that always asks still gets its notice.
LONGEST_WAIT = timedelta(hours=4)


class Result(NamedTuple):
    reason: str | None = None
    """None if it was sent."""
    detail: str | None = None
    """A phrase, or the system's words. It holds nothing secret."""
    may_pass: bool = False
    """The failure may be temporary, so it is tried again."""
    wait: timedelta = timedelta()
    """How long the receiver asked to be left alone."""


Attempt = Callable[[], Result]


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def fitted(write: Callable[[int], object], most_bytes: int) -> bytes:
    """Returns JSON within `most_bytes`, by giving `write` less room for text until it fits."""
    room = most_bytes * 3 // 5
    body = as_json(write(room))
    while len(body) > most_bytes and room > 100:
        room //= 2
        body = as_json(write(room))
    return body


def for_a_header(text: str) -> str:
    """Returns the text as one line, in which nothing reads as an encoded word (RFC 2047)."""
    return " ".join(text.split()).replace("=?", "=\N{WORD JOINER}?")


def posting(
    url: str,
    headers: dict[str, str],
    body: bytes,
    gone: Collection[int] = (),
    busy: Collection[int] = (),
) -> Attempt:
    """Returns an attempt to POST. `gone` and `busy` are statuses with a meaning of their own."""
    allowed = settings().allowed_networks
    request = Request("POST", url, {"User-Agent": "Recurring"} | headers, body)

    def attempt() -> Result:
        answer = send(request, allowed, PATIENCE, keep=0)
        # A receiver that has said yes has it, even if the rest of its answer never comes.
        if answer.status // 100 == 2:
            return Result()
        if answer.failure and not answer.status:
            return _unanswered(answer.failure)
        return _refusal(answer, gone, busy)

    return attempt


def _unanswered(failure: Failure) -> Result:
    if failure.reason == "error":
        return Result("error", failure.said, may_pass=True)
    # The reason says it all.
    return Result(failure.reason, may_pass=failure.reason != "private_address")


def _refusal(answer: Answer, gone: Collection[int], busy: Collection[int]) -> Result:
    status = answer.status
    detail = Phrase("http.status", status=status)
    if status in gone:
        return Result("gone", detail)
    if status // 100 == 3:
        return Result("refused", Phrase("http.redirect", status=status))
    wait = _retry_after(answer.headers.get("Retry-After", ""))
    if wait is not None:
        return Result("error", detail, may_pass=True, wait=wait)
    if status in (408, 429, *busy) or status >= 500:
        return Result("error", detail, may_pass=True)
    return Result("refused", detail)


def _retry_after(header: str) -> timedelta | None:
    """Returns the wait that the header asks for, as seconds or as a date."""
    header = str(header).strip()
    if header.isdecimal():
        seconds = float(header)
    elif until := parse_date(header):
        seconds = (until - clock.now()).total_seconds()
    else:
        return None
    return timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))
