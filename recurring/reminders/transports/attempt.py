"""One try at sending, and what its answer means."""

import json
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import NamedTuple

from werkzeug.http import parse_date

from recurring import clock
from recurring.config import settings
from recurring.net.outgoing import Answer, Request, send

PATIENCE = 10
# Four such waits end within a reminder's day, so a channel that always asks still gets its notice.
LONGEST_WAIT = timedelta(hours=4)


class Result(NamedTuple):
    reason: str | None = None
    """None if it was sent."""
    said: str | None = None
    may_pass: bool = False
    """The failure may be temporary, so it is tried again."""
    wait: timedelta = timedelta()
    """How long the receiver asked to be left alone."""


Attempt = Callable[[], Result]


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def fitted(write: Callable[[int], object], most_bytes: int) -> bytes:
    """JSON within `most_bytes`. `write` is given less room for text until its escapes fit too."""
    room = most_bytes * 3 // 5
    while len(found := as_json(write(room))) > most_bytes and room > 100:
        room //= 2
    return found


def for_a_header(text: str) -> str:
    """One line, in which nothing can be taken for an encoded word (RFC 2047)."""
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
            reason, said = answer.failure
            return Result(reason, said if reason == "error" else None, reason != "private_address")
        return _refusal(answer, gone, busy)

    return attempt


def _refusal(answer: Answer, gone: Collection[int], busy: Collection[int]) -> Result:
    status = answer.status
    said = f"HTTP {status}"
    if status in gone:
        return Result("gone", said)
    if status // 100 == 3:
        return Result("refused", f"{said}, and redirects are not followed")
    wait = _retry_after(answer.headers.get("Retry-After", ""))
    if wait is not None:
        return Result("error", said, may_pass=True, wait=wait)
    if status in (408, 429, *busy) or status >= 500:
        return Result("error", said, may_pass=True)
    return Result("refused", said)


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
