"""Authenticates requests, and gives views the current user (`me`) and time (`now`).

Every view needs a login unless it is marked `public`.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from flask import Flask, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from werkzeug.exceptions import Unauthorized

from recurring import clock
from recurring.accounts.access import Grant
from recurring.accounts.credentials.logins import Login, login_for, start_login
from recurring.accounts.credentials.proxy import proxy_email, proxy_names
from recurring.accounts.judging import act_with
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.admission import had_to_wait
from recurring.engine.catch_up import catch_up_account, record_visit
from recurring.forecast.glance import Glance, glance
from recurring.i18n import _, set_reader
from recurring.invalid import Invalid, Missing
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.web.accounts import known_browser
from recurring.web.browser_customs import browser_customs
from recurring.web.cookie import SignedCookie
from recurring.web.program_routes import is_for_programs

View = TypeVar("View", bound=Callable[..., Any])

_USE_PRECISION = timedelta(minutes=10)


class Visitor(UserMixin):  # type: ignore[misc]
    """Adapts a `Login` to Flask-Login's user interface."""

    def __init__(self, login: Login, secret: str) -> None:
        self.login = login
        # Flask-Login keeps this in the cookie, in place of the user's id.
        self.id = secret


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="recurring",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=app.config["SETTINGS"].is_https,
        # The cookie outlives the login, whose expiry is decided by its database row.
        PERMANENT_SESSION_LIFETIME=known_browser.REMEMBERED_FOR,
        # Otherwise the response to a background refresh could overwrite a newer cookie with an old
        # copy.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = SignedCookie()
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None
    manager.user_loader(_load)
    app.before_request(_require_login)
    app.context_processor(lambda: {"login": g.get("login"), "user": g.get("user"), "now": now()})


def public(view: View) -> View:
    """Marks a view as one that needs no login."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def me() -> User:
    user: User = g.user
    return user


def read_as_me() -> None:
    """Makes the account the reader. Call it again after a change to the account's language."""
    set_reader(me().calendar.reader)


def my_login() -> Login:
    login: Login = g.login
    return login


def now() -> datetime:
    """Returns the time, which is read once for the whole request."""
    moment: datetime = g.setdefault("now", clock.now())
    return moment


def at_a_glance() -> Glance:
    """Returns the facts about the account that every page needs, read once for the request."""
    if "glance" not in g:
        g.glance = glance(me())
    found: Glance = g.glance
    return found


def from_script() -> bool:
    """Returns whether this is an htmx request (including refreshes), which wants a partial page."""
    return "HX-Request" in request.headers


def in_background() -> bool:
    """Returns whether a timer made this request, in which case it does not count as a visit."""
    return "Recurring-Background" in request.headers


def is_refresh() -> bool:
    """Returns whether this request is a poll or a refresh.

    Such a request must not consume flash messages, which are meant for the response to an action.
    """
    return in_background() or request.headers.get("HX-Source") == "div#refresh"


def sign_in(user: User) -> Login:
    """Starts a login. Raises Invalid if the proxy names someone else, as it could not last."""
    if (email := proxy_email()) and not proxy_names(user):
        said = _("This site’s sign-in service knows you as {email}. Use that email.", email=email)
        raise Invalid("email", said)
    if proxy_names(user) and not user.email_trusted:
        # One person has now shown both that the account is theirs and that the address is.
        lock(user)
        user.email_trusted = True
    user_agent = request.user_agent.string[:300].replace("\0", "")
    login, secret = start_login(user, user_agent, now())
    session.flush()
    known_browser.remember(login)
    known_browser.clear_the_rest()
    login_user(Visitor(login, secret))
    return login


def hold_login() -> None:
    """Locks the account, and refuses the request if its login has ended since it arrived.

    A view that gives access, such as by a token, a link or a channel, calls this first. Otherwise
    what it made during a password reset would outlast the reset. The test of every form checks it.
    """
    try:
        lock(my_login().user, my_login())
    except Missing:
        # The error page must not be drawn for a login that is gone.
        g.pop("user", None)
        del g.login
        raise _signed_out() from None


def sign_out() -> None:
    login = current_user.login
    known_browser.remember(login)
    session.delete(login)
    logout_user()
    known_browser.clear_the_rest()


def _load(secret: str) -> Visitor | None:
    login = login_for(secret, now())
    return Visitor(login, secret) if login else None


def _require_login() -> ResponseReturnValue | None:
    """Rejects a request that lacks a required login. Otherwise sets `g.user` and `g.login`."""
    if not needs_login(current_app, request.endpoint):
        return None
    if not current_user.is_authenticated:
        return _ask_to_sign_in()
    set_reader(current_user.login.user.calendar.reader)
    if had_to_wait(current_user.login.user_id):
        # The login may have ended while the request was queued, so drop Flask-Login's cached copy
        # and check again.
        del g._login_user, g.now
        return _require_login()
    g.login = current_user.login
    g.user = current_user.login.user
    act_with(Grant(me().id))
    if not in_background():
        _note_visit()
    if request.method == "GET":
        _catch_up()
    return None


def needs_login(app: Flask, endpoint: str | None) -> bool:
    view = app.view_functions.get(endpoint or "")
    if view is None or hasattr(view, "is_public"):
        return False
    # The API and CalDAV have checks of their own.
    return not _is_no_page(endpoint)


def read_as_whoever_is_signed_in() -> None:
    """Has a page that needs no login follow the account, if the browser has one."""
    if current_user.is_authenticated:
        set_reader(current_user.login.user.calendar.reader)


def read_as_the_browser() -> None:
    """Follows the browser's language and formats, until the request is known to be someone's."""
    if _is_no_page(request.endpoint):
        return
    if customs := browser_customs():
        set_reader(customs.reader)


def _is_no_page(endpoint: str | None) -> bool:
    return endpoint == "static" or is_for_programs(endpoint)


def _ask_to_sign_in() -> ResponseReturnValue:
    if from_script() or request.method not in ("GET", "HEAD"):
        raise _signed_out()
    wanted = request.full_path.rstrip("?")
    return redirect(url_for("sign_in.form", back=None if wanted == "/" else wanted))


def _signed_out() -> Unauthorized:
    return Unauthorized(_("You have been signed out, so that was not saved."))


def _note_visit() -> None:
    record_visit(me(), now())
    if now() - my_login().last_used_at <= _USE_PRECISION:
        return
    with if_writable():
        my_login().last_used_at = now()
        # This renews the cookie too.
        known_browser.remember(my_login())
        session.commit()


def _catch_up() -> None:
    """Adds the to-dos that are due, so that the page is right even with every worker down."""
    wake_at = at_a_glance().wake_at
    if wake_at and wake_at <= now():
        catch_up_account(me(), now())
        g.pop("glance")
