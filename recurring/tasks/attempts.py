"""A run's failed attempts, after each of which it waited to retry. They are one column of JSON."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from recurring.wording import from_stored, to_stored

MOST_RETRIES = 5
RETRIED = ("error", "private_address")
"""The reasons for failing that a retry follows. After the others, the job may have acted."""

_KEPT_AT_EACH_END = 1000


class Attempt(NamedTuple):
    """One request, or one run of a script. Its fields are also the columns of a `Run`."""

    started_at: datetime
    ended_at: datetime
    reason: str
    result: str
    output: str

    @property
    def duration(self) -> timedelta:
        return max(self.ended_at - self.started_at, timedelta())

    def shortened(self) -> "Attempt":
        """Returns it with only the start and the end of a long output."""
        start = self.output[:_KEPT_AT_EACH_END]
        rest = self.output[_KEPT_AT_EACH_END:]
        gap = "\n[…]\n"
        if len(rest) <= len(gap) + _KEPT_AT_EACH_END:
            return self
        return self._replace(output=start + gap + rest[-_KEPT_AT_EACH_END:])


def read_attempts(stored: str | None) -> list[Attempt]:
    instant = datetime.fromisoformat
    return [
        Attempt(instant(started_at), instant(ended_at), reason, from_stored(result), output)
        for started_at, ended_at, reason, result, output in json.loads(stored or "[]")
    ]


def write_attempts(attempts: Sequence[Attempt]) -> str | None:
    if not attempts:
        return None
    return json.dumps(list(map(_as_stored, attempts)), ensure_ascii=False)


def _as_stored(attempt: Attempt) -> list[Any]:
    times = [attempt.started_at.isoformat(), attempt.ended_at.isoformat()]
    return [*times, attempt.reason, to_stored(attempt.result), attempt.output]
