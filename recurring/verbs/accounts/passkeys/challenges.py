"""The challenges that a passkey signs. Each is for one purpose in one browser, and works once.

A challenge is signed rather than stored, so a stranger who asks for one writes nothing.
"""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from itsdangerous import BadData, URLSafeSerializer

from recurring.accounts.credentials.relying_party import RelyingParty
from recurring.changes.answers import keep_answer
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid

CHALLENGE_LASTS = timedelta(minutes=10)


class Ceremony(NamedTuple):
    """One exchange with an authenticator. Its request and its response must agree on all three."""

    party: RelyingParty
    purpose: str
    browser: str
    """A secret that only this browser's cookie holds."""


def new_challenge(ceremony: Ceremony, now: datetime) -> bytes:
    ends_at = int((now + CHALLENGE_LASTS).timestamp())
    return _signer(ceremony).dumps([secrets.token_urlsafe(24), ends_at]).encode()


def spend(challenge: bytes, ceremony: Ceremony, now: datetime) -> None:
    """Uses up a challenge. Raises Invalid if it is not this ceremony's, is too old, or is spent."""
    try:
        nonce, ends_at = _signer(ceremony).loads(challenge)
    except BadData:
        said = _("That passkey answered a request from another page. Try again.")
        raise Invalid("passkey", said) from None
    if now.timestamp() >= ends_at:
        raise Invalid("passkey", _("The request for a passkey has expired. Try again."))
    # The cookie cannot keep track of this, since an old copy of it can be sent again. A stored
    # answer outlasts the challenge, and only one of two racing requests can store it.
    if not keep_answer(f"passkey challenge {nonce}".encode(), {}, None, now):
        raise Invalid("passkey", _("That request for a passkey was already answered. Try again."))


def _signer(ceremony: Ceremony) -> URLSafeSerializer:
    salt = f"passkey {ceremony.purpose} {ceremony.browser}"
    return URLSafeSerializer(settings().secret_key, salt=salt)
