"""Checks what a browser meets: the base URL, the proxies behind it, and htmx."""

import base64
import hashlib
import secrets
from urllib.parse import urljoin, urlsplit

import requests

from recurring.checks import echo
from recurring.checks.echo import Arrival
from recurring.checks.finding import PATIENCE, Findings, failed, off, ok, reason, warning
from recurring.checks.local import untrusted_peer
from recurring.config import HTMX_CDN, HTMX_INTEGRITY, settings
from recurring.i18n import _
from recurring.proxies import is_within

_MOST_BYTES = 2**20
# An outgoing proxy would be counted among the site's own.
_DIRECT = {"http": "", "https": "", "all": ""}


class _NotReached(Exception):
    """A request did not arrive at this installation. The message says what to change."""


def base_url() -> Findings:
    base = settings().base_url
    if base is None:
        yield warning(_("Set RECURRING_BASE_URL to the site’s public address, which links need."))
        return
    try:
        arrival = _ask("/healthz")
    except _NotReached as error:
        yield failed(str(error))
        return
    yield ok(_("{url} reaches this installation.", url=base))
    if base.startswith("https:") and arrival.forwarded_scheme != "https":
        yield failed(
            _("Have the proxy send X-Forwarded-Proto: https, or pages redirect to themselves.")
        )
    if arrival.hops_seen != arrival.hops_trusted:
        yield from _wrong_hops(arrival)


def _wrong_hops(arrival: Arrival) -> Findings:
    seen = arrival.hops_seen
    if seen > arrival.hops_trusted:
        said = _(
            "Set RECURRING_PROXY_HOPS to {number}, the number of proxies that this request passed. "
            "For now, all visitors count as one.",
            number=seen,
        )
        yield failed(said)
    # By default a peer on this machine is trusted, whether or not it is a proxy.
    elif settings().proxy_hops is not None or arrival.forwarded_scheme:
        said = _(
            "Set RECURRING_PROXY_HOPS to {number}, or have each proxy add to X-Forwarded-For. "
            "For now, a visitor can choose the address that is counted as theirs.",
            number=seen,
        )
        yield failed(said)


def proxy_header() -> Findings:
    header = settings().auth_header
    if header is None:
        yield off(_("RECURRING_AUTH_HEADER is not set."))
        return
    if settings().base_url is None:
        yield warning(_("Set RECURRING_BASE_URL, so that the proxy can be tried."))
        return
    try:
        arrival = _ask("/healthz")
    except _NotReached:
        yield warning(_("The proxy cannot be tried until the base URL reaches this installation."))
        return
    problems = []
    if not is_within(arrival.peer, settings().auth_proxies):
        problems.append(failed(untrusted_peer(arrival.peer)))
    if _believes_a_visitor(header):
        said = _(
            "Anyone can sign in as anyone: a visitor’s own {header} header was believed. Have the "
            "proxy ask for its login, and replace that header.",
            header=header,
        )
        problems.append(failed(said))
    if shut := [each for each in arrival.open_prefixes if not _arrival_at(each)]:
        said = _("Let these paths past the proxy’s login: {paths}", paths=" ".join(shut))
        problems.append(warning(said))
    works = _("The proxy is believed, and a visitor’s own {header} header is not.", header=header)
    yield from problems or [ok(works)]


def _believes_a_visitor(header: str) -> bool:
    made_up = f"{secrets.token_hex(8)}@check.invalid"
    arrival = _arrival_at("/", {header: made_up})
    return arrival is not None and arrival.believed_email == made_up


def _arrival_at(path: str, headers: dict[str, str] | None = None) -> Arrival | None:
    try:
        return _ask(path, headers)
    except _NotReached:
        return None


def _ask(path: str, headers: dict[str, str] | None = None) -> Arrival:
    """Sends a request to the base URL, and returns how it arrived. Raises _NotReached."""
    base = settings().base_url
    try:
        with requests.get(
            f"{base}{path}",
            headers={echo.HEADER: echo.question(settings()), **(headers or {})},
            timeout=PATIENCE,
            proxies=_DIRECT,
            allow_redirects=False,
            stream=True,
        ) as answer:
            return _arrival_in(answer, path)
    except requests.exceptions.SSLError as error:
        said = _(
            "TLS to {url} failed: {reason}. Check the scheme in RECURRING_BASE_URL, and the "
            "certificate. REQUESTS_CA_BUNDLE names your own authorities.",
            url=base,
            reason=reason(error),
        )
    except requests.RequestException as error:
        said = _(
            "{url} cannot be reached from here: {reason}. Start the site, or correct "
            "RECURRING_BASE_URL.",
            url=base,
            reason=reason(error),
        )
    raise _NotReached(said)


def _arrival_in(answer: requests.Response, path: str) -> Arrival:
    base = settings().base_url
    if arrival := echo.arrival_in(answer.headers.get(echo.HEADER, ""), settings()):
        return arrival
    to = urlsplit(urljoin(answer.url, answer.headers.get("Location", "")))
    if echo.HEADER in answer.headers:
        said = _(
            "{url} reaches a Recurring that has another SECRET_KEY. Correct RECURRING_BASE_URL, or "
            "give every process the same key.",
            url=base,
        )
    elif answer.is_redirect and to.path == path:
        said = _(
            "{url} redirects to {other}. Set RECURRING_BASE_URL to that.",
            url=base,
            other=f"{to.scheme}://{to.netloc}",
        )
    else:
        said = _(
            "Something else than this installation answers at {url}, with HTTP {status}. Correct "
            "RECURRING_BASE_URL or the proxy, and let {path} past any login of the proxy’s.",
            url=base,
            status=answer.status_code,
            path=path,
        )
    raise _NotReached(said)


def htmx() -> Findings:
    base = settings().base_url or ""
    url = urljoin(base, settings().htmx_url)
    if url.startswith("/"):
        yield warning(_("Set RECURRING_BASE_URL, so that RECURRING_HTMX_URL can be tried."))
    elif base.startswith("https:") and url.startswith("http:"):
        yield failed(_("Make RECURRING_HTMX_URL https. Browsers refuse it on an https page."))
    else:
        yield from _fetch_htmx(url)


def _fetch_htmx(url: str) -> Findings:
    try:
        with requests.get(url, timeout=PATIENCE, stream=True) as answer:
            content = answer.raw.read(_MOST_BYTES, decode_content=True)
    except requests.RequestException as error:
        said = _(
            "This server cannot fetch it: {reason}. If browsers cannot either, set "
            "RECURRING_HTMX_URL to a copy that they can.",
            reason=reason(error),
        )
        # Only browsers need the CDN, and many servers are kept from the internet.
        yield warning(said) if url == HTMX_CDN else failed(said)
        return
    digest = base64.b64encode(hashlib.sha384(content).digest()).decode()
    if not answer.ok or "javascript" not in answer.headers.get("Content-Type", ""):
        said = _(
            "Its address gives no script (HTTP {status}). Correct RECURRING_HTMX_URL, and have it "
            "served as text/javascript.",
            status=answer.status_code,
        )
        yield failed(said)
    elif f"sha384-{digest}" != HTMX_INTEGRITY:
        said = _("It is another file than this release’s. Serve a copy of {url}", url=HTMX_CDN)
        yield warning(said)
    else:
        yield ok(_("Its address gives the right file."))
