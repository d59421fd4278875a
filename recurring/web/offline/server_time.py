"""Tells the pages' scripts the server's time. `static/js/time.js` reads it."""

from datetime import datetime


def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def time_header(moment: datetime) -> tuple[str, str]:
    """Returns the header from which a script learns the time, and that the site itself answered."""
    return "Recurring-Now", str(milliseconds(moment))
