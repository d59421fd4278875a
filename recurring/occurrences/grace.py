"""How long a monitor waits for the ping of an occurrence. Pure."""

from datetime import datetime, timedelta

EARLIEST_PING = timedelta(minutes=5)
"""How long before its occurrence a ping can count."""


def is_begun_again(at: datetime, grace: timedelta, grace_from: datetime | None) -> bool:
    """Says whether a `/start` at `grace_from` came within the grace of the occurrence at `at`."""
    return grace_from is not None and at <= grace_from < at + grace


def grace_ends(at: datetime, grace: timedelta, grace_from: datetime | None) -> datetime:
    """Returns when the occurrence at `at` is silent, if no ping has come."""
    if grace_from and is_begun_again(at, grace, grace_from):
        return grace_from + grace
    return at + grace
