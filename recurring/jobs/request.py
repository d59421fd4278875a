"""An automation's request: what is sent, and what is logged of the answer."""

import json
import re
import uuid
from collections.abc import Sequence
from contextlib import suppress

from recurring import clock
from recurring.config import Network
from recurring.jobs.echoes import without_echoes
from recurring.jobs.job import OUTPUT_LIMIT, Job, Outcome, within_limit
from recurring.net.outgoing import Answer, Request, send
from recurring.net.signing import signed

# Room for the longest header value, all in escapes, so that one is never cut in two and missed.
_OVERLAP = 32_000


def send_request(job: Job, allowed: Sequence[Network]) -> Outcome:
    body = job.fill(job.action["body"]).encode()
    request = Request(job.action["method"], job.fill(job.action["url"]), _headers(job, body), body)
    answer = send(request, allowed, job.seconds_left, OUTPUT_LIMIT + _OVERLAP, job.must_end)
    return _outcome(job, answer)._replace(output=_output(job, answer))


def _outcome(job: Job, answer: Answer) -> Outcome:
    if answer.failure:
        is_ended = answer.failure.reason in ("timeout", "given_up")
        return (is_ended and job.must_end()) or Outcome(*answer.failure)
    redirect = ", and redirects are not followed" if answer.status // 100 == 3 else ""
    return Outcome(
        None if answer.status // 100 == 2 else "error", f"HTTP {answer.status}{redirect}"
    )


def _headers(job: Job, body: bytes) -> dict[str, str]:
    id = f"run_{uuid.uuid4().hex}"
    given = {k: job.fill(v) for k, v in job.action["headers"].items() if v is not None}
    usual = {"User-Agent": "Recurring"} | ({"Content-Type": _kind_of(body)} if body else {})
    return {
        **{k: v for k, v in usual.items() if k.lower() not in map(str.lower, given)},
        **given,
        "Idempotency-Key": id,
        **signed(job.signing_secret, id, clock.now(), body),
    }


def _kind_of(body: bytes) -> str:
    with suppress(ValueError, RecursionError):
        json.loads(body)
        return "application/json"
    return "text/plain; charset=utf-8"


def _pieces(value: str) -> list[str]:
    """A server may repeat only the token of a scheme, or one cookie of several."""
    long_words = (each for each in re.split(r"[\s;,=\"]+", value) if len(each) >= 8)
    return [value, value.split()[-1], *long_words]


def _output(job: Job, answer: Answer) -> str:
    try:
        text = answer.body.decode(answer.headers.get_content_charset("utf-8"), "replace")
    except (LookupError, ValueError):
        text = answer.body.decode(errors="replace")
    secrets = {
        secret
        for name, value in job.action["headers"].items()
        if value and name.lower() not in ("accept", "content-type", "user-agent")
        for secret in _pieces(job.fill(value))
    }
    if answer.size <= OUTPUT_LIMIT:
        return within_limit(without_echoes(text, secrets, len(text)))
    shown = without_echoes(text, secrets, len(text) * OUTPUT_LIMIT // len(answer.body))
    return within_limit(shown, then=f"\n[The start of {answer.size:,} bytes]")
