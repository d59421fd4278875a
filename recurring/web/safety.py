"""CSRF protection and security headers, such as the Content Security Policy."""

from flask import Flask, Response, g, request
from flask_wtf import CSRFProtect

from recurring.config import HTMX_CDN, HTMX_INTEGRITY, Settings, settings
from recurring.web import answers
from recurring.web.offline.queued import is_queued
from recurring.web.program_routes import is_for_programs
from recurring.web.wall import pages as wall


class _Protection(CSRFProtect):  # type: ignore[misc]
    def protect(self, apply_exemptions: bool = False) -> None:
        if not is_queued():
            super().protect(apply_exemptions)


def install(app: Flask) -> None:
    # A tab stays open for weeks, so a token lasts as long as its login. The Referer check is
    # off because it fails behind proxies that rewrite Host; the token is the protection.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    csrf = _Protection(app)
    for name, blueprint in app.blueprints.items():
        # The API ignores cookies, so it is not open to CSRF.
        if is_for_programs(name):
            csrf.exempt(blueprint)
    # The links in messages are authenticated by their signature, so they need no CSRF token either.
    csrf.exempt(answers.routes)
    # A list's link has a key of its own for its forms, since it does not use a login's cookie.
    csrf.exempt(wall.routes)
    app.after_request(_add_headers)
    configured: Settings = app.config["SETTINGS"]
    integrity = HTMX_INTEGRITY if configured.htmx_url == HTMX_CDN else ""
    app.jinja_env.globals.update(htmx_url=configured.htmx_url, htmx_integrity=integrity)


def _add_headers(response: Response) -> Response:
    htmx = settings().htmx_url.partition("?")[0]
    scripts = "'self'" if htmx.startswith("/") else f"'self' {htmx}"
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src {scripts}; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Referrer-Policy", "same-origin")
    if settings().is_https:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint not in ("static", "transfer.feed"):
        response.headers["Cache-Control"] = g.get("cache_control", "no-store")
        if response.mimetype == "text/html":
            # A signed-out page follows the browser.
            response.vary.add("Accept-Language")
    return response
