"""The only place that reads the time."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def hour_of(moment: datetime) -> datetime:
    return minute_of(moment).replace(minute=0)


def minute_of(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0)
