"""Sends an automation's HTTP request, and prepares the response for the run log."""

import hmac
import json
import re
from collections.abc import Sequence
from contextlib import suppress

from recurring import clock
from recurring.config import Network
from recurring.jobs.echoes import without_echoes
from recurring.jobs.job import OUTPUT_LIMIT, Job, Outcome, within_limit
from recurring.net.outgoing import Answer, Failure, Request, send
from recurring.net.signing import signed
from recurring.wording import Phrase

# Read this many bytes past the output limit: enough for the longest header value, fully escaped.
# Otherwise a secret that straddles the limit would be cut short and escape redaction.
_OVERLAP = 32_000
_NOT_SECRET = ("accept", "content-type", "user-agent")


def send_request(job: Job, allowed: Sequence[Network]) -> Outcome:
    """Sends the job's request. `allowed` are the private networks that it may reach."""
    body = job.fill(job.action["body"]).encode()
    url = job.fill(job.action["url"])
    request = Request(job.action["method"], url, _headers(job, body), body)
    answer = send(request, allowed, job.seconds_left, OUTPUT_LIMIT + _OVERLAP, job.must_end)
    return _outcome(job, answer)._replace(output=_output(job, answer))


def _outcome(job: Job, answer: Answer) -> Outcome:
    if answer.failure:
        return _unanswered(job, answer.failure)
    if 300 <= answer.status < 400:
        return Outcome("error", Phrase("http.redirect", status=answer.status))
    result = Phrase("http.status", status=answer.status)
    if 200 <= answer.status < 300:
        return Outcome(None, result)
    return Outcome("error", result)


def _unanswered(job: Job, failure: Failure) -> Outcome:
    # Prefer the job's own reason for aborting, which is more specific than the HTTP client's.
    if failure.reason in ("timeout", "given_up") and (outcome := job.must_end()):
        return outcome
    return Outcome(failure.reason, failure.said)


def _headers(job: Job, body: bytes) -> dict[str, str]:
    given = {}
    for name, value in job.action["headers"].items():
        if value is not None:
            given[name] = job.fill(value)
    usual = {"User-Agent": "Recurring"}
    if body:
        usual["Content-Type"] = _content_type(body)
    overridden = {name.lower() for name in given}
    defaults = {name: value for name, value in usual.items() if name.lower() not in overridden}
    id = _key_of(job)
    signature = signed(job.signing_secret, id, clock.now(), body)
    return {**defaults, **given, "Idempotency-Key": id, **signature}


def _key_of(job: Job) -> str:
    """Returns the run's key: the same for each of its attempts, and unlike any other site's."""
    run = f"run {job.run_id} {job.run_created_at.timestamp()}"
    return "run_" + hmac.digest(job.signing_secret.encode(), run.encode(), "sha256").hex()[:32]


def _content_type(body: bytes) -> str:
    with suppress(ValueError, RecursionError):
        json.loads(body)
        return "application/json"
    return "text/plain; charset=utf-8"


def _output(job: Job, answer: Answer) -> str:
    """Returns the response body for the log, with any echoed request header values redacted."""
    try:
        text = answer.body.decode(answer.headers.get_content_charset("utf-8"), "replace")
    except (LookupError, ValueError):
        text = answer.body.decode(errors="replace")
    secrets = _secrets_of(job)
    if answer.size <= OUTPUT_LIMIT:
        return within_limit(without_echoes(text, secrets, len(text)))
    length = len(text) * OUTPUT_LIMIT // len(answer.body)
    start = without_echoes(text, secrets, length)
    return within_limit(start, suffix=f"\n[The start of {answer.size:,} bytes]")


def _secrets_of(job: Job) -> set[str]:
    secrets = set()
    for name, template in job.action["headers"].items():
        if not template or name.lower() in _NOT_SECRET:
            continue
        value = job.fill(template)
        secrets.add(value)
        # A server may echo only part of a value, such as the token after "Bearer" or one cookie of
        # several.
        secrets.add(value.split()[-1])
        secrets.update(word for word in re.split(r"[\s;,=\"]+", value) if len(word) >= 8)
    return secrets
