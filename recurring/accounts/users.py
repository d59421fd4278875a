"""Making accounts, and the rules of their settings."""

import re
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.calendar import CLOCKS
from recurring.accounts.credentials.passwords import hash_password, password_matches
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid, Missing, clean_line
from recurring.schedule import ScheduleError, zone_named
from recurring.schedule.public_holidays import region_named
from recurring.storage.db import session
from recurring.storage.locks import advisory_lock


def add_user(
    email: str, password: str | None, now: datetime, zone: str, admin: bool = False
) -> User:
    """Makes an account, with no password if given None.

    Raises Invalid for a bad value, or an email that is taken.
    """
    user = User(
        email=clean_email(email),
        password_hash="" if password is None else hash_password(password),
        zone=clean_zone(zone),
        admin=admin,
        created_at=now,
        last_seen_at=now,
    )
    advisory_lock("accounts")
    if with_email(user.email):
        raise Invalid("email", _("There is already an account for {email}.", email=user.email))
    session.add(user)
    session.flush()
    return user


def with_email(email: str) -> User | None:
    return session.scalar(sa.select(User).where(User.email == clean_email(email)))


def authenticate(email: str, password: str) -> User:
    """Locks and returns the account that the email and password open, or raises Invalid."""
    user = with_email(email)
    # The password is checked even with no account, so that both refusals take equally long.
    is_match = password_matches(user, password)
    if user is None or not (is_match and _is_password_unchanged(user)):
        raise Invalid("password", _("That email and password do not match an account."))
    require_enabled(user, "password")
    return user


def require_enabled(user: User, field: str) -> None:
    if user.disabled:
        raise Invalid(field, _("This account is disabled. Ask an admin."))


def _is_password_unchanged(user: User) -> bool:
    """Locks the account, and says whether no reset came during the slow check of its password."""
    checked = user.password_hash
    try:
        lock(user)
    except Missing:
        return False
    return user.password_hash == checked


def clean_email(email: str) -> str:
    email = clean_line("email", email, 254).lower()
    if not (re.fullmatch(r"[^@\s]+@[^@\s]+", email) and email.isprintable()):
        raise Invalid("email", _("The email must look like name@example.com."))
    return email


def clean_zone(name: str) -> str:
    try:
        return zone_named(name).key
    except ScheduleError as error:
        raise Invalid("zone", str(error)) from None


def clean_clock(hours: object) -> int:
    """Returns 12 or 24, given as a number or as a form's text. Raises Invalid for anything else."""
    for each in CLOCKS:
        if str(hours) == str(each):
            return each
    raise Invalid("clock", _("Choose the 12-hour or the 24-hour clock."))


def clean_holidays(region: str | None) -> str | None:
    """Returns the region's code as it is stored, or None for a blank."""
    if not region:
        return None
    try:
        return region_named(region)
    except ScheduleError as error:
        raise Invalid("holidays", str(error)) from None
