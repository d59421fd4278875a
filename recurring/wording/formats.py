"""Custom format specs for wordings, such as `short` in `{title:short}`."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, time, timedelta
from typing import Any

from recurring.i18n import _
from recurring.i18n.dates import clock_time, long_date
from recurring.i18n.durations import duration, in_hours, span
from recurring.i18n.messages import listed
from recurring.schedule import ScheduleError, stored

Formats = Mapping[str, Callable[[Any], str]]
_SHORT = 60


def short(title: str) -> str:
    """Truncates a title, since flash messages are stored in the session cookie."""
    if len(title) <= _SHORT:
        return title
    return title[: _SHORT - 1] + "…"


def _long_date(day: str) -> str:
    return long_date(date.fromisoformat(day))


def _clock_time(hour: str) -> str:
    return clock_time(time.fromisoformat(hour))


def _about(minutes: int) -> str:
    return span(1) if minutes < 2 else duration(timedelta(minutes=minutes))


def _in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_~\[\]<&]", r"\\\g<0>", text)


def _fault(schedule: str) -> str:
    """Returns a stored schedule's parse error, or the schedule in quotes if it parses."""
    try:
        stored(schedule)
    except ScheduleError as error:
        return str(error)
    return _("“{schedule}”.", schedule=schedule)


def sentences(parts: Sequence[str]) -> str:
    *leading, last = parts
    ended = [part.removesuffix(".") + "." for part in leading]
    return " ".join([*ended, last])


FORMATS: Formats = {
    "short": short,
    "long_date": _long_date,
    "clock_time": _clock_time,
    "in_hours": in_hours,
    "about": _about,
    "in_markdown": _in_markdown,
    "fault": _fault,
    # Fallbacks. The web pages override these three (`web/templating/phrases.py`), since they depend
    # on the current user.
    "day": _long_date,
    "schedule_of_task": str,
    "label_of_list": str,
}
LIST_FORMATS: Mapping[str, Callable[[Sequence[str]], str]] = {
    "and": listed,
    "sentences": sentences,
}
