"""Signing a request, so that its receiver can tell that it came from here."""

import base64
import hmac
from datetime import datetime


def signed(secret: str, id: str, now: datetime, body: bytes) -> dict[str, str]:
    """Returns the headers that sign `body`, as Standard Webhooks specifies them."""
    key = base64.b64decode(secret.removeprefix("whsec_"))
    timestamp = int(now.timestamp())
    digest = hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")
    signature = "v1," + base64.b64encode(digest).decode()
    return {"webhook-id": id, "webhook-timestamp": str(timestamp), "webhook-signature": signature}
