"""The OpenID Connect provider. Only `client` and `trial` load Authlib, so import those late."""

from dataclasses import dataclass

from recurring.config import Provider, settings

CALLBACK = "/login/oidc/callback"


class ProviderError(Exception):
    """A failure of the provider or of its settings. Neither of its texts holds a secret."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.message = message
        """The cause, and what to change."""
        self.detail = detail
        """What a library or the provider said, for the log."""


@dataclass(frozen=True)
class Vouched:
    """A person, as the provider describes them."""

    issuer: str
    subject: str
    email: str | None
    is_verified: bool
    """Whether the provider has verified the email."""
    name: str
    username: str
    signed_in_at: float | None
    """When they last proved who they are to the provider, as a timestamp, if it says."""


def provider() -> Provider:
    """Returns the provider's settings. The caller knows that there is one."""
    found = settings().oidc
    assert found is not None
    return found


def name_of(issuer: str) -> str:
    """Returns what people call an issuer, which may no longer be the one in the settings."""
    found = settings().oidc
    return found.name if found and found.issuer == issuer else issuer


def redirect_address() -> str:
    """Returns the exact address that the operator must register with the provider."""
    return f"{settings().base_url}{CALLBACK}"
