"""The pages that add, rename and remove passkeys."""

from itertools import count
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.passkeys import Passkey, passkeys_of
from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts.passkeys import keeping
from recurring.web.accounts.fresh import needs_fresh_sign_in
from recurring.web.accounts.passkeys import ceremony, refusal_for_the_script
from recurring.web.htmx.once import never_replayed
from recurring.web.htmx.replies import done, refused
from recurring.web.settings import signing_in
from recurring.web.templating.wording import browser_name
from recurring.web.visitor import me, now

routes = Blueprint("passkeys", __name__, url_prefix="/settings/passkeys")


@routes.get("/new")
@needs_fresh_sign_in
def new(**values: Any) -> str:
    return render_template("settings/new_passkey.html", name=_unused_name(), **values)


def _unused_name() -> str:
    """Returns a name for a passkey from this browser, such as "Firefox on Linux 2"."""
    browser = browser_name(request.user_agent.string)
    name = first = browser[:1].upper() + browser[1:]
    taken = {each.name for each in passkeys_of(me())}
    numbers = count(2)
    while name in taken:
        name = f"{first} {next(numbers)}"
    return name


@routes.post("/options")
@needs_fresh_sign_in
@never_replayed
def options() -> ResponseReturnValue:
    try:
        return keeping.begin_adding(me(), request.form.get("name", ""), ceremony("add"), now())
    except Invalid as error:
        return refusal_for_the_script(error)


@routes.post("")
@needs_fresh_sign_in
def add() -> ResponseReturnValue:
    name = request.form.get("name", "")
    sent = request.form.get("credential", "")
    try:
        passkey = keeping.add_passkey(me(), name, sent, ceremony("add"), now())
    except Invalid as error:
        return refused(error, new)
    return done(_("Added the passkey “{name}”.", name=passkey.name), url_for("signing_in.show"))


@routes.get("/<int:id>")
def rename_form(id: int, **values: Any) -> str:
    return render_template("settings/passkey.html", passkey=find(Passkey, me(), id), **values)


@routes.post("/<int:id>")
def rename(id: int) -> ResponseReturnValue:
    passkey = find(Passkey, me(), id)
    try:
        keeping.rename_passkey(me(), passkey, request.form.get("name", ""))
    except Invalid as error:
        return refused(error, rename_form, id)
    return done(_("The passkey is now “{name}”.", name=passkey.name), url_for("signing_in.show"))


@routes.post("/<int:id>/remove")
@needs_fresh_sign_in
def remove(id: int) -> ResponseReturnValue:
    passkey = find(Passkey, me(), id)
    try:
        keeping.remove_passkey(me(), passkey, now())
    except Invalid as error:
        return refused(error, signing_in.show)
    said = _("Removed the passkey “{name}”. Delete it from your device too.", name=passkey.name)
    return done(said, url_for("signing_in.show"))
