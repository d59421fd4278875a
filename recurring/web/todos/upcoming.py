"""Upcoming: a week, a month, or all of one day."""

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask import session as cookie
from flask.typing import ResponseReturnValue

from recurring.forecast.agenda import Room, agenda, all_of_a_day
from recurring.i18n import _
from recurring.i18n.dates import start_of_week
from recurring.invalid import Invalid
from recurring.schedule.clock_changes import DAY
from recurring.web.htmx.form_values import Form, date_in
from recurring.web.htmx.replies import page_number
from recurring.web.offline.queued import acted_at
from recurring.web.templating.lookups import scope
from recurring.web.templating.wording import today, url_with
from recurring.web.visitor import from_script, me, now

_WEEK = timedelta(weeks=1)
_FURTHEST = timedelta(days=3650)
_WEEKS_IN_A_MONTH = 5
_ROOM = {
    "week": Room(rows=30, chores_up_to=30),
    "month": Room(rows=4, chores_up_to=2, folds_chores=True),
}

routes = Blueprint("upcoming", __name__)


@routes.get("/upcoming")
def show() -> ResponseReturnValue:
    """Shows the `day`, `week` or `month` that is asked for. Each is a date in it, or "now"."""
    if day := day_in(request.args, "day"):
        return one_day(day)
    if day := day_in(request.args, "week"):
        _remember("week")
        return _week(day)
    if day := day_in(request.args, "month"):
        _remember("month")
        return _month(day)
    # A redirect keeps each address to one view, so that no other tab changes what a poll gets.
    if _last_view() == "week" and not from_script():
        return redirect(url_with("week", "now"))
    return _month(today())


def one_day(day: date, **values: Any) -> str:
    return render_template(
        "todos/day.html",
        day=day,
        page=all_of_a_day(me(), scope(), day, page_number(), now()),
        view=_last_view(),
        earlier=_within_reach(day - DAY),
        later=_within_reach(day + DAY),
        **values,
    )


def _week(day: date) -> str:
    first = start_of_week(day)
    return _calendar("week", first, first + _WEEK - DAY, weeks=1)


def _month(day: date) -> str:
    first = day.replace(day=1)
    last = (first + timedelta(days=31)).replace(day=1) - DAY
    # The present month begins with this week, and runs on into the next month.
    weeks = _WEEKS_IN_A_MONTH
    if first > today():
        weeks = (last - start_of_week(first)).days // 7 + 1
    return _calendar("month", first, last, weeks)


def _calendar(view: str, first: date, last: date, weeks: int) -> str:
    """Renders the week or month that lasts from `first` to `last`, as a grid of whole weeks."""
    start = start_of_week(max(first, today()))
    days = [start + timedelta(days=number) for number in range(7 * weeks)]
    return render_template(
        "todos/upcoming.html",
        view=view,
        first=first,
        days=days,
        agenda=agenda(me(), scope(), max(start, today()), days[-1], now(), _ROOM[view]),
        earlier=_within_reach(first - DAY),
        later=_within_reach(last + DAY),
    )


def day_in(values: Form, name: str) -> date | None:
    """Returns a date from a query string or a form, if present. A past date becomes today."""
    if values.get(name) == "now":
        return today()
    day = date_in(values, name)
    if day and day > today() + _FURTHEST:
        raise Invalid(name, _("Upcoming looks ten years ahead at most."))
    return day and max(day, me().calendar.today(acted_at()))


def _within_reach(day: date) -> date | None:
    if today() <= day <= today() + _FURTHEST:
        return day
    return None


def _last_view() -> str:
    return str(cookie.get("upcoming", "month"))


def _remember(view: str) -> None:
    if view != _last_view() and not from_script():
        cookie["upcoming"] = view
