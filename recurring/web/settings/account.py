"""The pages for the account's name, password and signed-in browsers, and for deleting it."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.kinds import kinds_of
from recurring.accounts.credentials.logins import Login
from recurring.accounts.credentials.passwords import password_matches
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.accounts.ownership import find, visible
from recurring.config import settings
from recurring.i18n import _
from recurring.i18n.places import city_of
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.verbs.accounts import access
from recurring.verbs.accounts.admin import delete_account
from recurring.verbs.accounts.channels import forget_browser
from recurring.verbs.accounts.preferences import change_preferences
from recurring.web.accounts.fresh import ask_again, is_fresh, needs_fresh_sign_in
from recurring.web.accounts.sign_in import no_passwords_here
from recurring.web.htmx.replies import done, refused
from recurring.web.offline.copies import erase_the_devices_copies
from recurring.web.visitor import hold_login, me, my_login, now

routes = Blueprint("account", __name__, url_prefix="/settings")


@routes.get("/account")
def show() -> str:
    logins = visible(Login, me()).order_by(Login.last_used_at.desc())
    reminded = visible(Channel, me()).with_only_columns(Channel.login_id)
    return render_template(
        "settings/account.html",
        logins=session.scalars(logins).all(),
        reminded_logins=set(session.scalars(reminded)),
        city_of=city_of,
    )


@routes.get("/name")
def name_form(**values: Any) -> str:
    return render_template("settings/name.html", **values)


@routes.post("/name")
def name() -> ResponseReturnValue:
    try:
        change_preferences(me(), now(), name=request.form.get("own_name", ""))
    except Invalid as error:
        return refused(Invalid("own_name", error.message), name_form)
    return done(_("Your name is {name}.", name=me().name), url_for(".show"))


@routes.get("/password")
def password_form() -> ResponseReturnValue:
    if not settings().passwords:
        return no_passwords_here()
    if not (me().has_password or is_fresh()):
        return ask_again()
    return _password_page()


@routes.post("/password")
def password() -> ResponseReturnValue:
    if not settings().passwords:
        return no_passwords_here()
    if not me().has_password:
        return _add_password()
    ends_tokens = "end_tokens" in request.form
    if ends_tokens and _reset_needs_a_code() and not is_fresh():
        return ask_again()
    set_password = access.reset_password if ends_tokens else access.change_password
    try:
        if not password_matches(me(), request.form.get("current_password", "")):
            raise Invalid("current_password", _("That is not your current password."))
        hold_login()
        set_password(me(), request.form.get("password", ""), now(), my_login())
    except Invalid as error:
        return refused(error, _password_page)
    if ends_tokens:
        said = _("Password changed. Your other browsers, apps, tokens and calendar are signed out.")
    else:
        said = _("Password changed. Your other browsers are signed out.")
    return done(said, url_for("signing_in.show"))


def _reset_needs_a_code() -> bool:
    """Returns whether a reset removes ways in, and the password is only half of a sign-in."""
    kinds = kinds_of([me()])[me().id]
    return "authenticator" in kinds and ("passkey" in kinds or "provider" in kinds)


@needs_fresh_sign_in
def _add_password() -> ResponseReturnValue:
    try:
        access.add_password(me(), request.form.get("password", ""), now())
    except Invalid as error:
        return refused(error, _password_page)
    return done(_("You can now sign in with your password."), url_for("signing_in.show"))


def _password_page(**values: Any) -> str:
    return render_template("settings/password.html", **values)


@routes.post("/logins/<int:id>/end")
def end_login(id: int) -> ResponseReturnValue:
    login = find(Login, me(), id)
    if forget_browser(me(), id, now()):
        said = _("That browser is signed out. Reminders no longer go to it.")
    else:
        said = _("That browser is signed out.")
    session.delete(login)
    return done(said, url_for(".show"))


@routes.get("/delete")
def leave_form() -> ResponseReturnValue:
    if not (can_use_password(me()) or is_fresh()):
        return ask_again()
    return _leave_page()


@routes.post("/delete")
def leave() -> ResponseReturnValue:
    """Deletes the account, given its password or, where there is none, a fresh sign-in."""
    needs_password = can_use_password(me())
    if not (needs_password or is_fresh()):
        return ask_again()
    try:
        if needs_password and not password_matches(me(), request.form.get("confirm", "")):
            raise Invalid("confirm", _("That is not your password."))
        delete_account(me(), now())
    except Invalid as error:
        return refused(Invalid("confirm", error.message), _leave_page)
    erase_the_devices_copies()
    return done(_("Your account and all its data are deleted."), url_for("sign_in.form"))


def _leave_page(**values: Any) -> str:
    return render_template("settings/delete.html", needs_password=can_use_password(me()), **values)
