"""Tries the provider and its settings for real, with nobody signing in."""

from collections.abc import Callable
from email.utils import parsedate_to_datetime
from functools import partial
from urllib.parse import parse_qs, urlsplit

import requests
from authlib.integrations.base_client import OAuthError

from recurring import clock
from recurring.accounts.provider import ProviderError, redirect_address
from recurring.accounts.provider.causes import (
    WRONG_CLOCK,
    WRONG_REDIRECT,
    explained,
    failure,
    refusal,
)
from recurring.accounts.provider.client import (
    LEEWAY,
    PATIENCE,
    Client,
    client_for,
    discover,
    require_keys,
)

# The errors that are about the client, and not about the made-up code or the missing person.
_ABOUT_THE_CLIENT = (
    "invalid_client",
    "unauthorized_client",
    "unsupported_response_type",
    "invalid_scope",
)


def try_provider() -> list[str]:
    """Returns what is wrong and what to change, as sentences. It is empty if nothing was found.

    It makes four requests, so call it outside any transaction, and only if there is a provider.
    """
    try:
        with explained():
            answer = discover()
            client = client_for(answer.json())
    except ProviderError as error:
        return [error.message]
    steps: list[Callable[[], None]] = [partial(_compare_clocks, answer)]
    steps += [partial(step, client) for step in (require_keys, _try_secret, _try_redirect)]
    problems = []
    for step in steps:
        try:
            with explained():
                step()
        except ProviderError as error:
            problems.append(error.message)
    return list(dict.fromkeys(problems))


def _compare_clocks(answer: requests.Response) -> None:
    # A cache's copy keeps the date on which it was made.
    if "Date" not in answer.headers or "Age" in answer.headers:
        return
    theirs = parsedate_to_datetime(answer.headers["Date"])
    if abs(theirs.timestamp() - clock.now().timestamp()) > LEEWAY:
        raise failure(WRONG_CLOCK)


def _try_secret(client: Client) -> None:
    """Offers a made-up code. A provider checks the client before it looks at that."""
    try:
        client.fetch_access_token(
            redirect_address(), code="recurring-check", code_verifier="x" * 43
        )
    except OAuthError as error:
        if error.error in _ABOUT_THE_CLIENT:
            raise


def _try_redirect(client: Client) -> None:
    """Starts a sign-in that may show no page. A provider returns only to an address it knows."""
    url = client.create_authorization_url(redirect_address(), prompt="none")["url"]
    answer = requests.get(url, timeout=PATIENCE, allow_redirects=False)
    location = answer.headers.get("Location", "")
    [error, *_others] = parse_qs(urlsplit(location).query).get("error", [""])
    if location.startswith(redirect_address()):
        if error in _ABOUT_THE_CLIENT:
            raise refusal(error, None)
    elif error or answer.status_code in (400, 401):
        raise failure(WRONG_REDIRECT)
