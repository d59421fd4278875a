"""One try at sending, and what its answer means."""

import json
from collections.abc import Callable, Collection
from typing import NamedTuple

from recurring.config import settings
from recurring.outgoing import Request, send

PATIENCE = 10


class Result(NamedTuple):
    reason: str | None = None
    """None if it was sent."""
    said: str | None = None
    may_pass: bool = False
    """The failure may be temporary, so it is tried again."""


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


def posting(url: str, headers: dict[str, str], body: bytes, gone: Collection[int] = ()) -> Attempt:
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
        status = answer.status
        may_pass = status in (408, 429) or status >= 500
        redirect = ", and redirects are not followed" if status // 100 == 3 else ""
        reason = "gone" if status in gone else "error" if may_pass else "refused"
        return Result(reason, f"HTTP {status}{redirect}", may_pass)

    return attempt
