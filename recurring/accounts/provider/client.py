"""Talks to the provider, through Authlib.

Nothing is cached. Sign-ins are rare, and each reads the provider's description and keys afresh, so
a new key works at once, and a withdrawn one stops at once.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import requests
from authlib.integrations.base_client import (
    BaseApp,
    FrameworkIntegration,
    OAuth2Mixin,
    OpenIDMixin,
)
from authlib.integrations.requests_client import OAuth2Session

from recurring.accounts.provider import Vouched, provider, redirect_address
from recurring.accounts.provider.causes import NO_SIGNING_KEY, explained, failure, refusal
from recurring.accounts.users import clean_email
from recurring.i18n import N_
from recurring.invalid import Invalid

PATIENCE = 5
"""The seconds to wait for a connection, and for each piece of an answer."""
LEEWAY = 120
"""The seconds by which the provider's clock may differ from ours."""
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
_ALGORITHMS = "id_token_signing_alg_values_supported"


class Client(OAuth2Mixin[requests.Response], OpenIDMixin, BaseApp[requests.Response]):
    client_cls = OAuth2Session


class Request(NamedTuple):
    """Where to send the browser, and what to keep until it returns."""

    url: str
    state: str
    nonce: str
    code_verifier: str


def begin(afresh: bool = False) -> Request:
    """Starts a sign-in. With `afresh`, the provider is to ask even someone who is signed in."""
    with explained():
        more = {"prompt": "login", "max_age": "0"} if afresh else {}
        client = client_for(discover().json())
        return Request(**client.create_authorization_url(redirect_address(), **more))


def finish(answer: Mapping[str, str], nonce: str, code_verifier: str) -> Vouched:
    """Returns who signed in, given the callback's query. The caller has checked its state."""
    code = answer.get("code", "")
    with explained(code, code_verifier):
        if "error" in answer or not code:
            raise refusal(answer.get("error", "missing_code"), answer.get("error_description"))
        _require_issuer(answer.get("iss", provider().issuer))
        client = client_for(discover().json())
        token = client.fetch_access_token(
            redirect_address(), code=code, code_verifier=code_verifier
        )
        if not token.get("id_token"):
            raise failure(N_("{name} sent no ID token. Allow this site the scope openid there."))
        require_keys(client)
        claims = token["userinfo"] = client.parse_id_token(token, nonce, leeway=LEEWAY)
        assert claims is not None
        has_more = "userinfo_endpoint" in client.server_metadata
        # Authlib compares the answer's subject with that of `token["userinfo"]`.
        return _vouched(claims, client.userinfo(token=token) if has_more else {})


def discover() -> requests.Response:
    """Fetches the provider's description of itself, and checks it."""
    address = f"{provider().issuer.rstrip('/')}/.well-known/openid-configuration"
    answer = requests.get(address, timeout=PATIENCE)
    if answer.status_code >= 500:
        answer.raise_for_status()
    described = None
    with suppress(ValueError):
        described = answer.json()
    if not (isinstance(described, dict) and described.keys() >= {"issuer", *_ENDPOINTS}):
        message = N_("No provider describes itself at {address}. Check RECURRING_OIDC_ISSUER.")
        raise failure(message, f"HTTP {answer.status_code}", address=address)
    _require_issuer(described["issuer"], may_quote=True)
    if provider().issuer.startswith("https:"):
        for name in (*_ENDPOINTS, "userinfo_endpoint"):
            if not described.get(name, "https:").startswith("https:"):
                message = N_("{name} gives its {endpoint} without https. Check its proxy.")
                raise failure(message, endpoint=name)
    return answer


def client_for(described: dict[str, Any]) -> Client:
    methods = described.get("token_endpoint_auth_methods_supported") or []
    only_posts = "client_secret_post" in methods and "client_secret_basic" not in methods
    client = Client(
        FrameworkIntegration("oidc"),
        client_id=provider().client_id,
        client_secret=provider().client_secret,
        client_kwargs={
            "scope": "openid email profile",
            # Without this, Authlib leaves PKCE out.
            "code_challenge_method": "S256",
            "token_endpoint_auth_method": (
                "client_secret_post" if only_posts else "client_secret_basic"
            ),
            "default_timeout": PATIENCE,
            # Authlib would take an access token that lasts a minute for expired on arrival.
            "leeway": 0,
        },
    )
    # A symmetric signature proves nothing if its key is among the published ones.
    asymmetric = [each for each in described.get(_ALGORITHMS, []) if not each.startswith("HS")]
    client.server_metadata.update(described | {_ALGORITHMS: asymmetric})
    return client


def require_keys(client: Client) -> None:
    if not client.fetch_jwk_set().get("keys"):
        raise failure(NO_SIGNING_KEY)


def _require_issuer(theirs: str, may_quote: bool = False) -> None:
    ours = provider().issuer
    if theirs == ours:
        return
    if theirs.rstrip("/") == ours.rstrip("/"):
        message = N_(
            "RECURRING_OIDC_ISSUER differs from the provider’s issuer by a slash at the end. "
            "Set it to {theirs}"
        )
    elif may_quote:
        message = N_(
            "RECURRING_OIDC_ISSUER is {issuer}, but the provider there calls itself {theirs}. "
            "The two must be the same."
        )
    else:
        message = N_("The answer comes from another issuer than {issuer}.")
    raise failure(message, theirs=theirs)


def _vouched(claims: Mapping[str, Any], userinfo: Mapping[str, Any]) -> Vouched:
    subject = claims["sub"]
    if not (isinstance(subject, str) and 0 < len(subject) <= 255 and subject.isprintable()):
        raise failure(N_("The ID token from {name} has a wrong claim."), "sub")
    # An email and its flag come from the same answer, since the two answers' emails may differ.
    source = userinfo if userinfo.get("email") else claims
    email = None
    with suppress(Invalid):
        email = clean_email(str(source.get("email") or ""))
    both = {**claims, **userinfo}
    return Vouched(
        issuer=provider().issuer,
        subject=subject,
        email=email,
        # Some providers send the flag as a string, and "false" must not pass for true.
        is_verified=source.get("email_verified") in (True, "true"),
        name=_line(both.get("given_name")) or _line(both.get("name")),
        username=_line(both.get("preferred_username")),
        signed_in_at=claims.get("auth_time") or None,
    )


def _line(value: object) -> str:
    """Returns a claim as one short line that could be an account's name, or else a blank."""
    line = " ".join(value.split())[:50].strip() if isinstance(value, str) else ""
    return line if line.isprintable() else ""
