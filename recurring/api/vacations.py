"""An account's planned vacations."""

from datetime import date
from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.sitters import coming_stays
from recurring.accounts.vacations import clean_days_away
from recurring.api.blueprint import caller, topic
from recurring.api.reach import calling_token
from recurring.api.shapes import Shape, list_of, reference
from recurring.config import full_url
from recurring.invalid import Missing
from recurring.verbs.accounts import sitters, vacations

routes = topic("vacations", "The days on which an account's chores are left out.")


class VacationSchema(Shape):
    first = fields.Date(data_key="away_from", allow_none=True)
    last = fields.Date(data_key="away_until", required=True)


class SitterSchema(Shape):
    name = fields.String(required=True)
    task_ids = fields.List(
        reference(strict=True), required=True, metadata={"description": "The tasks to cover."}
    )


class NewVacationSchema(VacationSchema):
    sitter = fields.Nested(SitterSchema, load_only=True)
    sitter_urls = fields.List(
        fields.String(), dump_only=True, metadata={"description": "The sitter’s new links."}
    )


@routes.get("/me/vacations")
@routes.response(200, list_of(VacationSchema))
def index() -> dict[str, Any]:
    """List the vacations that are not over, soonest first"""
    planned = caller().calendar.planned(clock.now())
    return {"items": [each._asdict() for each in planned], "next": None}


@routes.post("/me/vacations")
@routes.arguments(NewVacationSchema)
@routes.response(201, NewVacationSchema)
def add(given: dict[str, Any]) -> dict[str, Any]:
    """Plan a vacation, joined to any that it overlaps"""
    now = clock.now()
    days = vacations.plan(caller(), given.get("first"), given["last"], now)
    if "sitter" not in given:
        return days._asdict()
    sitter = given["sitter"]
    today = caller().calendar.today(now)
    stay = clean_days_away(given.get("first"), given["last"], today)
    # The API has no other way to change a sitter than to send the same days again.
    replaced = [
        member
        for each in coming_stays(caller(), today)
        if each.days == stay
        for member in each.members
    ]
    if replaced:
        made = sitters.arrange(caller(), stay, sitter["name"], sitter["task_ids"], now, replaced)
    else:
        made = sitters.add(caller(), stay, sitter["name"], sitter["task_ids"], now)
    for each in made:
        each.link.tie_to(calling_token())
    return days._asdict() | {"sitter_urls": [full_url(each.path) for each in made]}


@routes.delete("/me/vacations/<away_from>")
@routes.response(204)
def cancel(away_from: str) -> None:
    """Cancel or end the vacation that begins on a day"""
    try:
        first = date.fromisoformat(away_from)
    except ValueError:
        raise Missing from None
    vacations.cancel(caller(), first, clock.now())
