"""The Settings page, and its forms for dates, the name, the password, tokens and logins."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.feeds import Feed, close_feed, open_feed
from recurring.accounts.credentials.logins import Login
from recurring.accounts.credentials.passwords import password_matches
from recurring.accounts.credentials.tokens import Token, make_token
from recurring.accounts.date_formats import DATE_FORMATS, format_date
from recurring.accounts.ownership import find, lock, visible
from recurring.config import full_url
from recurring.invalid import Invalid
from recurring.schedule.public_holidays import regions
from recurring.storage.db import session
from recurring.verbs.accounts import access
from recurring.verbs.accounts.admin import delete_account
from recurring.verbs.accounts.channels import forget_browser
from recurring.verbs.accounts.preferences import change_preferences
from recurring.web.htmx.merging import Merge
from recurring.web.htmx.replies import done, quoted, refused
from recurring.web.settings.channel_list import channel_list
from recurring.web.settings.token_list import in_words, token_list
from recurring.web.settings.vacation_form import vacation_form
from recurring.web.templating.wording import shown_value, today
from recurring.web.undo import undoable
from recurring.web.visitor import me, my_login, now
from recurring.wording import Phrase

_LABELS = {
    "zone": "Time zone",
    "zone_fixed": "Keep this zone wherever I am",
    "date_format": "Write $date as",
    "week_starts": "A week starts on",
    "holidays": "Public holidays",
}

routes = Blueprint("settings", __name__, url_prefix="/settings")


@routes.get("")
def show(**values: Any) -> str:
    return render_template(
        "settings/show.html",
        date_formats={name: format_date(today(), name) for name in DATE_FORMATS},
        regions={"": "None"} | regions(),
        feed=session.scalar(visible(Feed, me())),
        tokens=token_list(),
        logins=session.scalars(visible(Login, me()).order_by(Login.last_used_at.desc())).all(),
        **vacation_form(),
        **channel_list(),
        dates_merge=_merge(),
        **values,
    )


@routes.post("/dates")
def dates() -> ResponseReturnValue:
    typed: dict[str, Any] = {**request.form.to_dict(), "zone_fixed": "zone_fixed" in request.form}
    try:
        lock(me())
        change_preferences(me(), now(), **{name: typed[name] for name in _merge().changes()})
    except Invalid as error:
        return refused(error, show)
    return undoable(Phrase("change.settings_saved"), url_for(".show"))


@routes.post("/name")
def name() -> ResponseReturnValue:
    try:
        change_preferences(me(), now(), name=request.form.get("own_name", ""))
    except Invalid as error:
        return refused(Invalid("own_name", error.message), show)
    return done(f"Your name is {me().name}.")


def _merge() -> Merge:
    """Compares the form for dates, if it was sent, with what is saved."""
    saved = {name: str(getattr(me(), name) or "") for name in _LABELS}
    typed = {name: request.form[name] for name in _LABELS if name in request.form}
    saved["zone_fixed"] = "on" if me().zone_fixed else ""
    typed["zone_fixed"] = "on" if "zone_fixed" in request.form else ""
    is_sent = request.endpoint == "settings.dates"
    return Merge(saved, typed if is_sent else None, _LABELS, shown_value)


@routes.post("/password")
def password() -> ResponseReturnValue:
    try:
        if not password_matches(me(), request.form.get("current_password", "")):
            raise Invalid("current_password", "That is not your current password.")
        ends_tokens = "end_tokens" in request.form
        set_password = access.reset_password if ends_tokens else access.change_password
        set_password(me(), request.form.get("password", ""), now(), my_login())
    except Invalid as error:
        return refused(error, show)
    said = "Password changed. Your other browsers are signed out."
    if ends_tokens:
        said += " Your tokens and calendar feed are ended."
    return done(said, url_for(".show"))


@routes.post("/tokens")
def add_token() -> ResponseReturnValue:
    try:
        secret = make_token(me(), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, show)
    # Render the token directly. A redirect would have to store it in the session cookie.
    return show(new_token=secret)


@routes.post("/apps")
def connect_app() -> ResponseReturnValue:
    """Creates a token for a CalDAV app, with access to lists only, and shows it once."""
    name = request.form.get("app_name", "").strip() or "CalDAV app"
    try:
        secret = make_token(me(), name, now(), full=False)
    except Invalid as error:
        return refused(Invalid("app_name", error.message), show)
    return show(app_token=secret, dav_url=full_url(url_for("api_dav.serve", path="")))


@routes.post("/tokens/<int:id>/revoke")
def revoke_token(id: int) -> ResponseReturnValue:
    token = find(Token, me(), id)
    said = f"Revoked {quoted(token.name)}."
    if ended := in_words(access.revoke_token(me(), token, now())):
        said += f" That also ended {ended}."
    return done(said, url_for(".show"))


@routes.post("/feed")
def new_feed() -> str:
    path = open_feed(me(), now())
    return show(feed_url=full_url(path))


@routes.post("/feed/revoke")
def revoke_feed() -> ResponseReturnValue:
    close_feed(me())
    return done("The calendar feed is off.", url_for(".show"))


@routes.post("/delete")
def leave() -> ResponseReturnValue:
    """Deletes the account, given its password."""
    try:
        if not password_matches(me(), request.form.get("confirm", "")):
            raise Invalid("confirm", "That is not your password.")
        delete_account(me(), now())
    except Invalid as error:
        return refused(Invalid("confirm", error.message), show)
    return done("Your account and all its data are deleted.", url_for("sign_in.form"))


@routes.post("/logins/<int:id>/end")
def end_login(id: int) -> ResponseReturnValue:
    login = find(Login, me(), id)
    said = "That browser is signed out."
    if forget_browser(me(), id, now()):
        said += " Reminders no longer go to it."
    session.delete(login)
    return done(said, url_for(".show"))
