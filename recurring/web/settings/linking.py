"""The pages that link an account to the provider, and unlink it."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.identities import Identity
from recurring.accounts.credentials.ways_in import ways_in
from recurring.accounts.ownership import find
from recurring.accounts.provider import name_of, provider
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts import identities
from recurring.web.accounts import waiting
from recurring.web.accounts.fresh import needs_fresh_sign_in
from recurring.web.htmx.replies import done, refused
from recurring.web.settings import signing_in
from recurring.web.visitor import me, now

routes = Blueprint("linking", __name__, url_prefix="/settings/signing-in/provider")


@routes.get("")
def form() -> ResponseReturnValue:
    found = waiting.to_link_to(me())
    if found is None:
        return _nothing_waits()
    return render_template(
        "accounts/provider/link.html", person=found.person, replaces=ways_in(me()).identities
    )


@routes.post("")
def answer() -> ResponseReturnValue:
    found = waiting.to_link_to(me())
    # Another tab may have brought back someone else than this form showed.
    if found is None or found.person.subject != request.form.get("subject"):
        return _nothing_waits()
    if "yes" in request.form:
        return _link(found=found)
    waiting.forget()
    return done(_("Nothing was linked."), found.back)


@routes.post("/<int:id>/unlink")
@needs_fresh_sign_in
def unlink(id: int) -> ResponseReturnValue:
    identity = find(Identity, me(), id)
    try:
        identities.unlink(me(), identity, now())
    except Invalid as error:
        return refused(error, signing_in.show)
    said = _("{name} no longer signs you in.", name=name_of(identity.issuer))
    return done(said, url_for("signing_in.show"))


@needs_fresh_sign_in
def _link(found: waiting.Waiting) -> ResponseReturnValue:
    waiting.forget()
    try:
        identities.link(me(), found.person, now())
    except Invalid as error:
        return refused(error, signing_in.show)
    return done(_("You can now sign in with {name}.", name=provider().name), found.back)


def _nothing_waits() -> ResponseReturnValue:
    said = _("Nothing is waiting to be linked. A link must be confirmed within 10 minutes.")
    return done(said, url_for("signing_in.show"))
