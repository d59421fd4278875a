"""An account's planned vacations."""

from datetime import date
from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.api.blueprint import caller, topic
from recurring.api.shapes import Shape, list_of
from recurring.invalid import Missing
from recurring.verbs.accounts import vacations

routes = topic("vacations", "The days on which an account's chores are left out.")


class VacationSchema(Shape):
    first = fields.Date(data_key="away_from", allow_none=True)
    last = fields.Date(data_key="away_until", required=True)


@routes.get("/me/vacations")
@routes.response(200, list_of(VacationSchema))
def index() -> dict[str, Any]:
    """List the vacations that are not over, soonest first"""
    planned = caller().calendar.planned(clock.now())
    return {"items": [each._asdict() for each in planned], "next": None}


@routes.post("/me/vacations")
@routes.arguments(VacationSchema)
@routes.response(201, VacationSchema)
def add(given: dict[str, Any]) -> dict[str, Any]:
    """Plan a vacation, in place of any that it overlaps"""
    days = vacations.plan(caller(), given.get("first"), given["last"], clock.now())
    return days._asdict()


@routes.delete("/me/vacations/<away_from>")
@routes.response(204)
def cancel(away_from: str) -> None:
    """Cancel or end the vacation that begins on a day"""
    try:
        first = date.fromisoformat(away_from)
    except ValueError:
        raise Missing from None
    vacations.cancel(caller(), first, clock.now())
