"""What the boxes for a time of day show and suggest."""

from datetime import time
from functools import cache

from flask import Flask, g, request
from markupsafe import Markup

from recurring.accounts.calendar import CLOCKS
from recurring.i18n import Reader, reader, reading_as
from recurring.i18n.dates import clock_time, time_on_clock
from recurring.web.htmx.form_values import time_as_typed

_FIRST_SUGGESTED_HOUR = 6


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        clock_samples=clock_samples, time_in_box=time_in_box, time_suggestions=time_suggestions
    )


def time_in_box(name: str, value: time | str | None) -> str:
    """Returns the text of a box: what was typed in it if that is sent back, or else its value."""
    typed = request.form.getlist(name)
    # A typed "10:30" must not come back as "10:30 AM", which would be a guess.
    if isinstance(value, str):
        return value if value in typed else time_as_typed(value)
    if g.get("errors") and len(typed) == 1:
        return typed[0]
    return time_as_typed(value)


def clock_samples() -> dict[int, str]:
    """Returns one evening time on each clock, to choose between them by."""
    return {clock: time_on_clock(time(20), clock) for clock in CLOCKS}


def time_suggestions() -> Markup:
    """Returns the page's one list of suggested times: every half hour, from the morning on."""
    return _suggestions(reader())


@cache
def _suggestions(person: Reader) -> Markup:
    hours = [(_FIRST_SUGGESTED_HOUR + each) % 24 for each in range(24)]
    with reading_as(person):
        times = [clock_time(time(hour, minute)) for hour in hours for minute in (0, 30)]
    options = Markup().join(Markup('<option value="{}">').format(each) for each in times)
    return Markup('<datalist id="times-of-day">{}</datalist>').format(options)
