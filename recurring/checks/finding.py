"""What a check reports."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from recurring.config import settings

PATIENCE = 5
"""The seconds that a check waits for a connection, and for each piece of an answer."""


class Finding(NamedTuple):
    level: Literal["ok", "off", "warning", "failed"]
    text: str
    """Whole sentences. For a warning or a failure, they say what to change."""


Findings = Iterable[Finding]


def ok(text: str) -> Finding:
    return Finding("ok", text)


def off(text: str) -> Finding:
    return Finding("off", text)


def warning(text: str) -> Finding:
    return Finding("warning", text)


def failed(text: str) -> Finding:
    return Finding("failed", text)


def reason(error: BaseException) -> str:
    """Returns the first cause of a library's error in one short line, with no secret in it."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    for secret in filter(None, _secrets()):
        text = text.replace(secret, "…")
    return text.strip().partition("\n")[0][:200].rstrip(".")


def _secrets() -> list[str | None]:
    configured = settings()
    for_redis = urlsplit(configured.redis_url or "").password or ""
    return [
        configured.secret_key,
        configured.database_url.password,
        for_redis,
        unquote(for_redis),
        configured.mail.password if configured.mail else None,
        configured.oidc.client_secret if configured.oidc else None,
    ]
