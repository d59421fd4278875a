"""Web Push: encrypted for one browser (RFC 8291), and signed as from this site (RFC 8292)."""

import base64
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import http_ece
import sqlalchemy as sa
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from sqlalchemy.orm import Mapped

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.reminders.links import site_of
from recurring.reminders.message import Message, shortened
from recurring.reminders.transports.attempt import Attempt, as_json, fitted, posting
from recurring.storage.db import session
from recurring.storage.model import Base, Id
from recurring.storage.session_state import state_of

# The standard allows 3,993 bytes, but Firefox on Android takes about 2,900 once they are
# encrypted, which adds 103.
LONGEST_TEXT = 2700
_TOKEN_LASTS = timedelta(hours=12)
_KEPT_FOR_A_DAY = "86400"


class PushKey(Base):
    """The site's VAPID key, made by a migration. Kept in the database, as dynos share no disk."""

    __tablename__ = "push_key"

    id: Mapped[Id]
    # The private number, in hexadecimal.
    secret: Mapped[str]


def public_key() -> str:
    """Returns the site's public VAPID key, which a browser needs in order to subscribe."""
    return _public(_site_key())


def clean_keys(keys: dict[str, str]) -> dict[str, str]:
    """Returns a subscription's keys as unpadded base64url, or raises Invalid."""
    try:
        point = _decoded(keys.get("p256dh", ""))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = b""
    if len(point) != 65:
        raise Invalid(
            "keys.p256dh", _("It must be an uncompressed P-256 public key, in base64url.")
        )
    try:
        auth = _decoded(keys.get("auth", ""))
    except ValueError:
        auth = b""
    if len(auth) != 16:
        raise Invalid("keys.auth", _("It must be 16 bytes, in base64url."))
    return {"p256dh": _encoded(point), "auth": _encoded(auth)}


def prepare(channel: Channel, message: Message) -> Attempt:
    body = http_ece.encrypt(
        _payload(message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_decoded(channel.secrets["p256dh"]),
        auth_secret=_decoded(channel.secrets["auth"]),
    )
    headers = {
        "Authorization": _authorization(channel),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": _KEPT_FOR_A_DAY,
        "Urgency": "normal" if message.type == "summary" else "high",
    }
    # Edge's push service, WNS, says 406 when it throttles a sender.
    return posting(channel.url or "", headers, body, gone=(404, 410), busy=(406,))


def _payload(message: Message) -> bytes:
    """Returns the payload in the Declarative Web Push format.

    Safari displays it natively. In other browsers, our service worker displays it.
    """
    item = message.answerable
    buttons = item.buttons if item else []
    notification: dict[str, Any] = {
        "navigate": message.url,
        # A notification replaces an earlier one with the same tag, so a nag replaces the to-do's
        # previous reminder, and a resent message replaces its first copy.
        "tag": f"todo-{item.id}" if item else f"message-{message.id}",
        "actions": [
            {"action": each.action, "title": each.label, "navigate": each.url} for each in buttons
        ],
        "data": {"id": message.id},
    }

    def write(room: int) -> object:
        text = {"title": shortened(message.title, room // 4), "body": shortened(message.body, room)}
        return {"web_push": 8030, "notification": notification | text}

    return fitted(write, LONGEST_TEXT)


def _authorization(channel: Channel) -> str:
    """Returns the VAPID header, which proves to the push service that this site is sending."""
    key = _site_key()
    endpoint = urlsplit(channel.url or "")
    site = site_of(channel)
    # Apple refuses a contact on localhost.
    is_public = site.startswith("https:") and "." in (urlsplit(site).hostname or "")
    claims = {
        "aud": f"{endpoint.scheme}://{endpoint.netloc}",
        "exp": int((clock.now() + _TOKEN_LASTS).timestamp()),
        "sub": site if is_public else "mailto:recurring@example.com",
    }
    header = {"typ": "JWT", "alg": "ES256"}
    signed = f"{_encoded(as_json(header))}.{_encoded(as_json(claims))}"
    r, s = decode_dss_signature(key.sign(signed.encode(), ec.ECDSA(SHA256())))
    signature = _encoded(r.to_bytes(32) + s.to_bytes(32))
    return f"vapid t={signed}.{signature}, k={_public(key)}"


def _site_key() -> ec.EllipticCurvePrivateKey:
    state = state_of(session)
    if state.push_key is None:
        secret = session.scalars(sa.select(PushKey.secret)).one()
        state.push_key = ec.derive_private_key(int(secret, 16), ec.SECP256R1())
    return state.push_key


def _public(key: ec.EllipticCurvePrivateKey) -> str:
    return _encoded(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def _encoded(value: bytes) -> str:
    return base64.urlsafe_b64encode(value).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
