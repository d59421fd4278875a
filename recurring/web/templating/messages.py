"""gettext for templates. A message may hold HTML, and the values that fill it are escaped."""

from babel.numbers import format_percent
from flask import Flask
from markupsafe import Markup, escape

from recurring.i18n import dates, reader
from recurring.i18n.fitting import fitted
from recurring.i18n.messages import catalogue, number, quoted


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        reader=reader,
        date_as=dates.date_as,
        weekdays_in_order=dates.weekdays_in_order,
    )
    for each in (dates.clock_time, dates.long_date, dates.weekday_name, dates.month_name, number):
        app.add_template_filter(each)
    app.add_template_filter(dates.day_and_time)
    app.add_template_filter(percent)
    app.add_template_filter(quoted)


def percent(share: float) -> str:
    return format_percent(share, locale=reader().locale)


def _gettext(message: str, /, **values: object) -> Markup:
    return _filled(catalogue().gettext(message), values)


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    message = catalogue().ngettext(singular, plural, count)
    return _filled(message, {"count": number(count), **values})


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _filled(catalogue().pgettext(context, message), values)


def _filled(message: str, values: dict[str, object]) -> Markup:
    # Most have no values, and formatting is the slow part.
    if "{" not in message:
        return Markup(message)
    # `Markup.format` would do the same, with a formatter that is written in Python.
    escaped = {name: escape(value) for name, value in values.items()}
    return Markup(fitted(message, escaped).format(**escaped))
