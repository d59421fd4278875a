"""Who is asking. Every page needs a login unless it is marked `public`."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from flask import Flask, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from werkzeug.exceptions import Unauthorized

from recurring import clock
from recurring.accounts.credentials.logins import Login, login_for, start_login
from recurring.accounts.user import User
from recurring.admission import had_to_wait
from recurring.engine.catch_up import catch_up_account, record_visit
from recurring.forecast.glance import Glance, glance
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.web.accounts import known_browser

View = TypeVar("View", bound=Callable[..., Any])

_USE_PRECISION = timedelta(minutes=10)


class Visitor(UserMixin):  # type: ignore[misc]
    def __init__(self, login: Login, secret: str) -> None:
        self.login = login
        # Flask-Login keeps this in the cookie, in place of the user's id.
        self.id = secret


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="recurring",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(app.config["SETTINGS"].base_url or "").startswith("https:"),
        # A login ends sooner, by its row in the database.
        PERMANENT_SESSION_LIFETIME=known_browser.REMEMBERED_FOR,
        # A background refresh that sent the cookie again could overwrite a newer one.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None
    manager.user_loader(_load)
    app.before_request(_require_login)
    app.context_processor(lambda: {"login": g.get("login"), "user": g.get("user"), "now": now()})


def public(view: View) -> View:
    view.is_public = True  # type: ignore[attr-defined]
    return view


def me() -> User:
    user: User = g.user
    return user


def my_login() -> Login:
    login: Login = g.login
    return login


def now() -> datetime:
    """One time for the whole request."""
    moment: datetime = g.setdefault("now", clock.now())
    return moment


def at_a_glance() -> Glance:
    found: Glance = g.get("glance") or g.setdefault("glance", glance(me()))
    return found


def from_script() -> bool:
    """Whether htmx or a refresh asks, and wants only part of the page."""
    return "HX-Request" in request.headers


def in_background() -> bool:
    return "Recurring-Background" in request.headers


def is_refresh() -> bool:
    """A poll or a refresh. It takes no flashed message, which is meant for an action's answer."""
    return in_background() or request.headers.get("HX-Source") == "div#refresh"


def sign_in(user: User) -> Login:
    login, secret = start_login(user, request.user_agent.string[:300].replace("\0", ""), now())
    session.flush()
    known_browser.remember(login)
    known_browser.clear_the_rest()
    login_user(Visitor(login, secret))
    return login


def sign_out() -> None:
    known_browser.remember(my_login())
    session.delete(my_login())
    logout_user()
    known_browser.clear_the_rest()


def _load(secret: str) -> Visitor | None:
    login = login_for(secret, now())
    return Visitor(login, secret) if login else None


def _require_login() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    has_own_check = (request.blueprint or "").startswith("api")
    if not view or has_own_check or request.endpoint == "static" or hasattr(view, "is_public"):
        return None
    if not current_user.is_authenticated:
        if from_script() or request.method not in ("GET", "HEAD"):
            raise Unauthorized("You have been signed out, so that was not saved.")
        wanted = request.full_path.rstrip("?")
        return redirect(url_for("sign_in.form", back=None if wanted == "/" else wanted))
    if had_to_wait(current_user.login.user_id):
        # The login may have ended during the wait, so Flask-Login's copy of it is dropped.
        del g._login_user, g.now
        return _require_login()
    g.login, g.user = current_user.login, current_user.login.user
    if not in_background():
        record_visit(me(), now())
        if now() - my_login().last_used_at > _USE_PRECISION:
            with if_writable():
                my_login().last_used_at = now()
                # This renews the cookie too.
                known_browser.remember(my_login())
                session.commit()
    if request.method == "GET" and (wake_at := at_a_glance().wake_at) and wake_at <= now():
        catch_up_account(me(), now())
        g.pop("glance")
    return None
