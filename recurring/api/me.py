"""The routes for the account's own settings."""

import re
from datetime import time
from typing import Any

from marshmallow import ValidationError, fields, validate

from recurring import clock
from recurring.accounts.calendar import CLOCKS, WEEK_STARTS
from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.user import User
from recurring.api.blueprint import caller, reads_todos, topic
from recurring.api.shapes import Shape, choice, flag
from recurring.i18n import LANGUAGES, _
from recurring.tasks.welcome_back import WelcomeBack, welcome_back
from recurring.verbs.accounts.preferences import change_preferences

_LOCAL_TIME = re.compile("([01][0-9]|2[0-3]):[0-5][0-9](:00)?")

routes = topic("me", "The account that the token belongs to.")


class LocalTime(fields.Field[time]):
    """A time of day to the minute, such as 08:00. OpenAPI's own time would need an offset."""

    def _serialize(self, value: time | None, *_args: Any, **_options: Any) -> str | None:
        return None if value is None else value.isoformat("minutes")

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> time:
        if not isinstance(value, str) or not _LOCAL_TIME.fullmatch(value):
            raise ValidationError(_("It must be a local time like 08:00, or null."))
        return time.fromisoformat(value)


class MeSchema(Shape):
    email = fields.String(dump_only=True)
    name = fields.String()
    admin = fields.Boolean(dump_only=True)
    zone = fields.String()
    zone_fixed = flag()
    language = choice(LANGUAGES)
    date_format = choice(DATE_FORMATS)
    week_starts = choice(WEEK_STARTS)
    clock = fields.Integer(strict=True, validate=validate.OneOf(CLOCKS))
    holidays = fields.String(allow_none=True)
    summary_at = LocalTime(allow_none=True, metadata={"type": "string", "examples": ["08:00"]})
    away_from = fields.Date(allow_none=True)
    away_until = fields.Date(allow_none=True)

    def get_attribute(self, user: User, name: str, default: Any) -> Any:
        if name in ("away_from", "away_until"):
            first, last = user.calendar.present_or_next(clock.now())
            return first if name == "away_from" else last
        return getattr(user, name)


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
    caught_up = welcome_back(caller(), clock.now())
    if caught_up is None:
        caught_up = WelcomeBack(added=0, titles=[], tasks_skipped=0)
    return caught_up._asdict()
