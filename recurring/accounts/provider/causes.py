"""Words each of the provider's failures as its cause, and what to change."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client.errors import InvalidIDTokenError, InvalidUserInfoError
from joserfc.errors import ClaimError, JoseError

from recurring.accounts.provider import ProviderError, provider, redirect_address
from recurring.i18n import N_, _

WRONG_SECRET = N_(
    "{name} refused this site’s client ID or secret. Check RECURRING_OIDC_CLIENT_ID and "
    "RECURRING_OIDC_CLIENT_SECRET, and that the client may use client_secret_basic."
)
WRONG_REDIRECT = N_(
    "{name} refused this site’s client ID or its redirect address. Check "
    "RECURRING_OIDC_CLIENT_ID, and register exactly {redirect} for that client."
)
WRONG_CLOCK = N_(
    "This server’s clock and that of {name} disagree by over two minutes. Set both right."
)
NO_SIGNING_KEY = N_(
    "{name} must sign its ID tokens with a key that it publishes, as with RS256, and must not "
    "encrypt them. Give the client a signing key there."
)
_WRONG_CLIENT = N_(
    "{name} refused this site’s client. Check RECURRING_OIDC_CLIENT_ID and "
    "RECURRING_OIDC_CLIENT_SECRET, and that the client may use the authorization code flow."
)
_WRONG_SIGNATURE = N_("The ID token’s signature does not match any key that {name} publishes.")
_EXPIRED = N_(
    "The ID token from {name} has expired or is not valid yet. Check that this server’s clock "
    "and the provider’s are both right."
)
_BY_CODE = {
    "access_denied": N_("{name} did not let you in, or you canceled there."),
    "invalid_client": WRONG_SECRET,
    "unauthorized_client": _WRONG_CLIENT,
    "unsupported_response_type": _WRONG_CLIENT,
    "redirect_uri_mismatch": WRONG_REDIRECT,
    "invalid_redirect_uri": WRONG_REDIRECT,
    "invalid_scope": N_("{name} must allow this site the scopes openid, email and profile."),
    "invalid_grant": N_(
        "{name} refused this sign-in’s code, which may have been used or have expired. If that "
        "happens again, check that the redirect address there is exactly {redirect}."
    ),
}
_BY_CLAIM = {
    "iss": N_("The ID token names another issuer than RECURRING_OIDC_ISSUER, which is {issuer}."),
    "aud": N_("The ID token is meant for another client than RECURRING_OIDC_CLIENT_ID."),
    "azp": N_("The ID token is meant for another client than RECURRING_OIDC_CLIENT_ID."),
    "nonce": N_("The ID token belongs to another sign-in: its nonce does not match."),
    "exp": _EXPIRED,
    "iat": _EXPIRED,
    "nbf": _EXPIRED,
}


def failure(message: str, detail: str = "", **values: object) -> ProviderError:
    """Returns the error for a marked message, which may also name the provider's settings."""
    usual = {"name": provider().name, "issuer": provider().issuer, "redirect": redirect_address()}
    return ProviderError(_(message, **usual, **values), detail)


def refusal(code: object, description: object) -> ProviderError:
    """Returns the error for one of OAuth's error codes."""
    # The code can come from the address bar, and must not put a stranger's sentence on our page.
    plain = str(code) if re.fullmatch(r"[a-z_]{1,40}", str(code)) else "?"
    message = _BY_CODE.get(plain, N_("{name} refused, with the error “{code}”."))
    return failure(message, f"{plain}: {description or ''}", code=plain)


@contextmanager
def explained(*secrets: str) -> Iterator[None]:
    """Turns what the block raises into a ProviderError, with none of the secrets in its detail."""
    try:
        yield
    # An answer of the wrong shape raises all sorts of errors inside the libraries.
    except Exception as error:
        found = _explain(error)
        for secret in filter(None, (provider().client_secret, *secrets)):
            found.detail = found.detail.replace(secret, "…")
        found.detail = " ".join(found.detail.split())[:500]
        raise found from None


def _explain(error: Exception) -> ProviderError:
    detail = f"{type(error).__name__}: {error}"
    match error:
        case ProviderError():
            return error
        case InvalidIDTokenError():
            return failure(_fault_in_token(error.__cause__), detail)
        case InvalidUserInfoError():
            message = N_("The userinfo from {name} is about someone else, or is badly signed.")
        case AuthlibBaseError():
            return refusal(error.error, error.description)
        case requests.exceptions.SSLError():
            message = N_(
                "This server does not trust the certificate of {name}. If it comes from your own "
                "authority, set REQUESTS_CA_BUNDLE to a file that holds that authority’s."
            )
        case requests.Timeout():
            message = N_(
                "{name} took too long to answer. Try again shortly. If it always does, check that "
                "the server’s own network can reach {issuer}."
            )
        case requests.ConnectionError():
            message = N_(
                "This server cannot reach {name} at {issuer}. It may be down, so try again "
                "shortly. If it is up, check RECURRING_OIDC_ISSUER, and that the server’s own "
                "network can find and reach it."
            )
        case requests.HTTPError(response=requests.Response(status_code=status)):
            message = N_("{name} answered with HTTP {status}. Try again shortly.")
            return failure(message, detail, status=status)
        case _:
            # Such an error's text could quote a token.
            detail = type(error).__name__
            message = N_("{name} gave an answer that is not OpenID Connect.")
    return failure(message, detail)


def _fault_in_token(cause: BaseException | None) -> str:
    if isinstance(cause, ClaimError):
        return _BY_CLAIM.get(cause.claim, N_("The ID token from {name} has a wrong claim."))
    if isinstance(cause, JoseError) and cause.error in ("bad_signature", "invalid_key_id"):
        return _WRONG_SIGNATURE
    return NO_SIGNING_KEY
