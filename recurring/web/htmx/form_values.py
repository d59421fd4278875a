"""Parses times, lines, ids and dates from form data or a query string."""

import re
from datetime import date, time

from werkzeug.datastructures import MultiDict

from recurring.invalid import Invalid

Form = MultiDict[str, str]


def time_in(form: Form, name: str) -> time | None:
    if not form.get(name):
        return None
    try:
        return time.fromisoformat(form[name][:5]).replace(tzinfo=None)
    except ValueError:
        raise Invalid(name, "The time must look like 07:30.") from None


def lines_of(form: Form, name: str) -> list[str]:
    return [line.strip() for line in form.get(name, "").splitlines() if line.strip()]


def ids_in(text: str) -> list[int]:
    """Returns the ids in a comma-separated string such as "12,11,10", ignoring invalid entries."""
    return [int(each) for each in text.split(",") if re.fullmatch("[0-9]{1,18}", each)]


def date_in(form: Form, name: str) -> date | None:
    if not form.get(name):
        return None
    try:
        return date.fromisoformat(form[name])
    except ValueError:
        raise Invalid(name, "The date must look like 2026-03-09.") from None
