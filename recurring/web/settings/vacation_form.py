"""Values for the vacation form: the dates entered, and a preview of their effect."""

from datetime import date
from typing import Any

from flask import request

from recurring.accounts.calendar import DaysAway
from recurring.forecast.vacation_outlook import outlook
from recurring.invalid import Invalid
from recurring.verbs.accounts import vacations
from recurring.web.htmx.form_values import date_in
from recurring.web.visitor import me, now


def being_changed() -> DaysAway | None:
    """Returns the planned vacation that the form is editing, or None for a new vacation."""
    first = request.values.get("changing")
    return next((each for each in me().calendar.planned(now()) if str(each.first) == first), None)


def typed() -> tuple[date | None, date | None, date | None]:
    """Returns the submitted first and last days, and the first day of the vacation being edited."""
    changing = being_changed()
    return (
        date_in(request.values, "away_from"),
        date_in(request.values, "away_until"),
        changing.first if changing else None,
    )


def overlapped_by(days: DaysAway) -> list[DaysAway]:
    """Returns the other vacations that these days would replace."""
    others = (each for each in me().calendar.planned(now()) if each not in (days, being_changed()))
    return [each for each in others if each.overlaps(days)]


def vacation_form() -> dict[str, Any]:
    """Returns the form's template values, including the outlook of any vacation being edited."""
    changing = being_changed()
    values: dict[str, Any] = {"changing": changing}
    if changing:
        values["outlook"] = outlook(me(), me().calendar, changing, now())
    elif request.method == "GET":
        # Quick add links here with the days that were typed.
        values |= typed_outlook()
    return values


def typed_outlook() -> dict[str, Any]:
    """Returns the values for the preview of the days that are being typed."""
    try:
        first, last, instead_of = typed()
        if first is None and last is None:
            return {}
        days, calendar = vacations.draft(me(), first, last, now(), instead_of)
    except Invalid as error:
        return {"problem": error.message}
    return {"outlook": outlook(me(), calendar, days, now()), "overlapped": overlapped_by(days)}
