"""The pages that connect phone apps over CalDAV, assistants, and calendars to the feed."""

from typing import Any, NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.feeds import Feed, close_feed, open_feed
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.ownership import visible
from recurring.config import full_url
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.web.htmx.replies import done, refused
from recurring.web.settings.tokens import limits_chosen, list_names, my_tokens, with_what_they_made
from recurring.web.visitor import hold_login, me, now


class App(NamedTuple):
    """A CalDAV app or an assistant, and how an account is added to it."""

    name: str
    steps: tuple[str, ...]
    is_assistant: bool = False


_APPS = {
    "apple": App(
        N_("Apple Reminders"),
        (
            N_(
                "In the iPhone’s Settings, open Apps, Reminders, Reminders Accounts, Add Account, "
                "Other, Add CalDAV Account."
            ),
            N_("Enter the address as the server, then the user name and the password."),
            N_("Turn Reminders on for the account."),
        ),
    ),
    "tasks-org": App(
        "Tasks.org",
        (
            N_("In its settings, choose Add account, then CalDAV."),
            N_("Enter the address as the URL, then the user name and the password."),
            N_("Save it. Your lists appear in its menu."),
        ),
    ),
    "davx5": App(
        "DAVx⁵",
        (
            N_("Add an account, and choose to log in with a URL and a user name."),
            N_("Enter the address as the base URL, then the user name and the password."),
            N_("Under CalDAV, choose the lists that you want. They appear in your to-do app."),
        ),
    ),
    "thunderbird": App(
        "Thunderbird",
        (
            N_("Choose New Calendar, then On the Network."),
            N_(
                "Enter the user name, and the address as the location. "
                "Find Calendars then asks for the password."
            ),
            N_("Subscribe to the lists that you want. They are in the Tasks tab."),
        ),
    ),
    "home-assistant": App(
        "Home Assistant",
        (
            N_("In its Settings, open Devices and services, Add integration, CalDAV."),
            N_("Enter the address as the URL, then the user name and the password."),
            N_("Each list appears under To-do lists."),
        ),
    ),
    "assistant": App(
        N_("An assistant"),
        (
            N_("In its settings, add an MCP server of the HTTP kind, and enter the address."),
            N_(
                "Enter the token as its bearer token. If it asks for a header, that is "
                "“Authorization”, with “Bearer”, a space and the token."
            ),
            N_("Ask it what is on your list today."),
        ),
        is_assistant=True,
    ),
}

routes = Blueprint("apps", __name__, url_prefix="/settings")


@routes.get("/apps")
def index(**values: Any) -> str:
    return render_template(
        "settings/apps.html",
        known_apps=_APPS,
        tokens=with_what_they_made(my_tokens(for_app=True)),
        feed=session.scalar(visible(Feed, me())),
        **values,
    )


@routes.get("/apps/new")
def new(**values: Any) -> str:
    app = _APPS.get(request.values.get("app", ""))
    return render_template("settings/new_app.html", app=app, lists=list_names(), **values)


@routes.post("/apps")
def connect() -> ResponseReturnValue:
    """Creates a token for an app, with access to lists only, and shows it once."""
    app = _APPS.get(request.form.get("app", ""))
    usual_name = _("Assistant") if app and app.is_assistant else _("CalDAV app")
    name = request.form.get("app_name", "").strip() or usual_name
    hold_login()
    try:
        secret = make_token(me(), name, now(), full=False, **limits_chosen())
    except Invalid as error:
        field = "app_name" if error.field == "name" else error.field
        return refused(Invalid(field, error.message), new)
    dav_url = full_url(url_for("api_dav.serve", path=""))
    return new(secret=secret, dav_url=dav_url, mcp_url=full_url(url_for("api_mcp.serve")))


@routes.post("/feed")
def new_feed() -> str:
    hold_login()
    path = open_feed(me(), now())
    return index(feed_url=full_url(path))


@routes.post("/feed/revoke")
def revoke_feed() -> ResponseReturnValue:
    close_feed(me())
    return done(_("The calendar link is turned off."), url_for(".index"))
