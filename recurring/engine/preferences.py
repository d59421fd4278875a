"""Changing an account's settings, some of which move its tasks."""

from datetime import datetime
from typing import TypedDict, Unpack

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.engine.travel import change_zone
from recurring.invalid import clean_choice


class Preferences(TypedDict, total=False):
    zone: str
    zone_fixed: bool
    date_format: str


def change_preferences(user: User, now: datetime, **given: Unpack[Preferences]) -> None:
    hold(user)
    if "date_format" in given:
        user.date_format = clean_choice("date_format", given["date_format"], DATE_FORMATS)
    if "zone_fixed" in given:
        user.zone_fixed = given["zone_fixed"]
    if "zone" in given:
        change_zone(user, given["zone"], now)
