from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.user import User
from recurring.api.blueprint import caller, reads_todos, topic
from recurring.api.shapes import Shape, choice, flag
from recurring.tasks.welcome_back import WelcomeBack, welcome_back
from recurring.verbs.account import change_preferences

routes = topic("me", "The account that the token belongs to.")


class MeSchema(Shape):
    email = fields.String(dump_only=True)
    admin = fields.Boolean(dump_only=True)
    zone = fields.String()
    zone_fixed = flag()
    date_format = choice(DATE_FORMATS)
    holidays = fields.String(allow_none=True)
    away_from = fields.Date(allow_none=True)
    away_until = fields.Date(allow_none=True)


class CaughtUpSchema(Shape):
    added = fields.Integer()
    titles = fields.List(fields.String())
    tasks_skipped = fields.Integer()


@routes.get("/me")
@routes.response(200, MeSchema)
def show() -> User:
    """Get the account"""
    return caller()


@routes.patch("/me")
@routes.arguments(MeSchema)
@routes.response(200, MeSchema)
def change(given: dict[str, Any]) -> User:
    """Change the account's settings"""
    change_preferences(caller(), clock.now(), **given)
    return caller()


@routes.get("/me/caught-up")
@routes.response(200, CaughtUpSchema)
def after_absence() -> dict[str, Any]:
    """Say what was caught up after a recent absence or vacation"""
    reads_todos()
    return (welcome_back(caller(), clock.now()) or WelcomeBack(0, [], 0))._asdict()
