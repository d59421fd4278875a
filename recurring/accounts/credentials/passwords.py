"""Hashing and checking passwords. Both are refused on a site that has turned passwords off."""

from werkzeug.security import check_password_hash, generate_password_hash

from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_text

SHORTEST_PASSWORD = 10


def hash_password(password: str) -> str:
    """Returns the hash to store. Raises Invalid if the password is too short or too long."""
    if len(_clean(password)) < SHORTEST_PASSWORD:
        raise Invalid(
            "password",
            ngettext(
                "The password needs at least {count} character.",
                "The password needs at least {count} characters.",
                SHORTEST_PASSWORD,
            ),
        )
    return generate_password_hash(password)


def password_matches(user: User | None, password: str) -> bool:
    if user is None or not user.has_password:
        # Hashing takes as long as a real check, so timing does not tell which emails have accounts.
        generate_password_hash(_clean(password))
        return False
    return check_password_hash(user.password_hash, _clean(password))


def _require_passwords() -> None:
    if not settings().passwords:
        raise Invalid("password", _("This site does not use passwords."))


def _clean(password: str) -> str:
    _require_passwords()
    return clean_text("password", password, 1000)
