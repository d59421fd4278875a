"""Parses times, lines, ids and dates from form data or a query string."""

import re
from datetime import date, time

from werkzeug.datastructures import MultiDict

from recurring.i18n import _
from recurring.i18n.dates import clock_time
from recurring.invalid import Invalid
from recurring.schedule import ScheduleError
from recurring.schedule.time_of_day import read_time

Form = MultiDict[str, str]

_STORED_TIME = re.compile("([01][0-9]|2[0-3]):[0-5][0-9]")


def time_in(form: Form, name: str) -> time | None:
    """Returns the time in a `ui.time` box, or None if it is empty."""
    return time_from(form.get(name, ""), name)


def time_from(text: str, name: str) -> time | None:
    """Returns the time in one of the boxes called `name`, or None if it is empty."""
    if not text.strip():
        return None
    try:
        return read_time(text)
    except ScheduleError as error:
        raise Invalid(name, str(error)) from None


def time_value(text: str) -> str:
    """Returns a typed time as "HH:MM", so that `Merge` takes "8 PM" and "20:00" for the same.

    Text that is no time is returned as it is. Saving goes by `time_in`, which refuses it.
    """
    try:
        return read_time(text).isoformat("minutes")
    except ScheduleError:
        return text.strip()


def time_as_typed(value: time | str | None) -> str:
    """Returns a time, or an "HH:MM" string, in the reader's clock. Other text stays as it is."""
    if isinstance(value, time):
        return clock_time(value)
    if value and _STORED_TIME.fullmatch(value):
        return clock_time(time.fromisoformat(value))
    return value or ""


def lines_of(form: Form, name: str) -> list[str]:
    return [line.strip() for line in form.get(name, "").splitlines() if line.strip()]


def ids_in(text: str) -> list[int]:
    """Returns the ids in a comma-separated string such as "12,11,10", ignoring invalid entries."""
    return [int(each) for each in text.split(",") if re.fullmatch("[0-9]{1,18}", each)]


def id_in(text: str) -> int | None:
    """Returns the first id in the text, or None if it has none."""
    ids = ids_in(text)
    return ids[0] if ids else None


def ids_of(form: Form, name: str) -> list[int]:
    """Returns the ids that the controls called `name` sent."""
    return ids_in(",".join(form.getlist(name)))


def date_in(form: Form, name: str) -> date | None:
    if not form.get(name):
        return None
    try:
        return date.fromisoformat(form[name])
    except ValueError:
        raise Invalid(name, _("The date must look like 2026-03-09.")) from None
