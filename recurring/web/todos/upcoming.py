"""Upcoming: a month as a calendar and a list, or all of one day."""

from datetime import date, timedelta

from flask import Blueprint, render_template, request

from recurring.forecast.agenda import agenda, all_of_a_day
from recurring.invalid import Invalid
from recurring.schedule.days import monday_of
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.parts import opened
from recurring.web.htmx.replies import page_number
from recurring.web.templating.lookups import scope
from recurring.web.templating.wording import today
from recurring.web.visitor import me, now

_FURTHEST = timedelta(days=3650)
_LEAST_WEEKS = 5

routes = Blueprint("upcoming", __name__)


@routes.get("/upcoming")
def show() -> str:
    if day := _asked_for("day"):
        page = all_of_a_day(me(), scope(), day, page_number(), now())
        return render_template("todos/day.html", day=day, page=page)
    month = (_asked_for("month") or today()).replace(day=1)
    following = (month + timedelta(days=31)).replace(day=1)
    last_of_month = following - timedelta(days=1)
    start = monday_of(max(month, today()))
    weeks = max((last_of_month - start).days // 7 + 1, _LEAST_WEEKS)
    days = [start + timedelta(days=number) for number in range(7 * weeks)]
    with_chores = [day for day in days if f"chores-{day}" in opened()]
    return render_template(
        "todos/upcoming.html",
        agenda=agenda(me(), scope(), max(start, today()), days[-1], now(), with_chores),
        days=days,
        month=month,
        earlier=(month - timedelta(days=1)).replace(day=1) if month > today() else None,
        later=following if following <= today() + _FURTHEST else None,
    )


def _asked_for(name: str) -> date | None:
    """Returns a date from the query string, if present. A past date is replaced by today."""
    day = date_in(request.args, name)
    if day and day > today() + _FURTHEST:
        raise Invalid(name, "Upcoming looks ten years ahead at most.")
    return day and max(day, today())
