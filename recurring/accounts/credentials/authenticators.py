"""An authenticator app's codes, and the recovery codes that stand in for them."""

import base64
import hmac
import secrets
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.credential import hash_secret
from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.config import settings
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

RECOVERY_CODES = 10
# This many wrong codes in a row bring a wait, which doubles with each one after.
FREE_GUESSES = 5
_FIRST_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(days=1)
# No 0, 1, l or o, which are misread on paper. Sixteen of these make 80 bits.
_RECOVERY_LETTERS = "23456789abcdefghijkmnpqrstuvwxyz"
_RECOVERY_LENGTH = 16


class Authenticator(Owned):
    """An account's second step. It is stored only once a first code has confirmed it."""

    __tablename__ = "authenticators"
    __table_args__ = (sa.UniqueConstraint("user_id"), FRESH_IDS)

    # Encrypted with the site's secret key, so that a copy of the database gives no codes.
    sealed_key: Mapped[str]
    # The 30-second step of the last code that was accepted.
    last_step: Mapped[int]
    # The hashes of the unused recovery codes, with spaces between.
    recovery_hashes: Mapped[str]
    # The wrong codes since the last right one, and when the latest was tried.
    wrong_codes: Mapped[int] = mapped_column(default=0)
    wrong_at: Mapped[datetime | None]
    created_at: Mapped[datetime]

    @property
    def recovery_codes_left(self) -> int:
        return len(self.recovery_hashes.split())

    def make_recovery_codes(self) -> list[str]:
        """Replaces the recovery codes, and returns the new ones as they are shown."""
        codes = [_new_recovery_code() for _each in range(RECOVERY_CODES)]
        self.recovery_hashes = " ".join(hash_secret(plain_code(code)) for code in codes)
        return codes

    def use_recovery_code(self, code: str) -> bool:
        """Returns whether this is an unused recovery code, and if so uses it up."""
        hashes = self.recovery_hashes.split()
        if hash_secret(code) not in hashes:
            return False
        hashes.remove(hash_secret(code))
        self.recovery_hashes = " ".join(hashes)
        return True

    def wait_left(self, now: datetime) -> timedelta:
        """Returns how long it is until another of the app's codes may be tried."""
        if self.wrong_at is None or self.wrong_codes < FREE_GUESSES:
            return timedelta()
        doublings = min(self.wrong_codes - FREE_GUESSES, 20)
        wait = min(_FIRST_WAIT * (1 << doublings), _LONGEST_WAIT)
        # A request that waited for the lock can be older than the last guess, and so can any
        # request after the clock has jumped back.
        return max(wait - abs(now - self.wrong_at), timedelta())


def authenticator_of(user: User) -> Authenticator | None:
    return session.scalar(visible(Authenticator, user))


def plain_code(typed: str) -> str:
    """Returns a code without the spaces, hyphens and capitals that it may be typed with."""
    return "".join(typed.replace("-", " ").split()).lower()


def is_like_a_recovery_code(code: str) -> bool:
    return len(code) == _RECOVERY_LENGTH


def new_sealed_key() -> str:
    # pyotp and cryptography are imported where they are used, as most commands need neither.
    import pyotp

    return _cipher().encrypt(pyotp.random_base32().encode()).decode()


def unsealed(sealed_key: str) -> str | None:
    """Returns the key that the app holds, or None if the site's secret key has since changed."""
    from cryptography.fernet import InvalidToken

    try:
        return _cipher().decrypt(sealed_key).decode()
    except InvalidToken:
        return None


def address_for_apps(key: str, user: User) -> str:
    """Returns the `otpauth:` address that an app reads from a QR code."""
    import pyotp

    return pyotp.TOTP(key).provisioning_uri(user.email, issuer_name="Recurring")


def step_of(code: str, key: str, now: datetime) -> int | None:
    """Returns the step whose code this is. A phone's clock may be one step out either way."""
    import pyotp
    from pyotp.exceptions import OTPVerificationError

    try:
        return pyotp.TOTP(key).verify_and_get_timecode(code, for_time=now, valid_window=1)
    except OTPVerificationError:
        return None


def _new_recovery_code() -> str:
    letters = "".join(secrets.choice(_RECOVERY_LETTERS) for _each in range(_RECOVERY_LENGTH))
    return "-".join(letters[start : start + 4] for start in range(0, _RECOVERY_LENGTH, 4))


def _cipher() -> "Fernet":
    from cryptography.fernet import Fernet

    key = hmac.digest(settings().secret_key.encode(), b"authenticator keys", "sha256")
    return Fernet(base64.urlsafe_b64encode(key))
