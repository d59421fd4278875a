"""The pages for API tokens. A phone app's password is a token too, and is revoked here."""

from collections.abc import Sequence
from typing import Any, TypedDict

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.tokens import Token, make_token
from recurring.accounts.ownership import find, visible
from recurring.i18n import _, messages, ngettext
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import lists_of
from recurring.verbs.accounts import access
from recurring.web.htmx.replies import done, refused
from recurring.web.templating.lookups import listed
from recurring.web.visitor import hold_login, me, now
from recurring.wording.formats import short

routes = Blueprint("tokens", __name__, url_prefix="/settings/tokens")


class Limits(TypedDict):
    access: str | None
    list_ids: list[int] | None
    days: int | None


def limits_chosen() -> Limits:
    """Returns what the form for a token or an app says that it may do, where, and for how long."""
    form = request.form
    list_ids = None
    if form.get("reach") == "some":
        list_ids = form.getlist("list_ids", type=int)
        if not listed().keys() >= set(list_ids):
            raise Invalid("list_ids", _("One of those lists is gone. Choose again."))
    chosen = form.get("access", "full")
    # Anything but a number is refused as no days at all, and never read as no expiry.
    days = form.get("days", 0, type=int) if form.get("days") else None
    return Limits(access=None if chosen == "full" else chosen, list_ids=list_ids, days=days)


def list_names() -> dict[int, str]:
    """Returns the names of the lists that a token can be given, with namesakes told apart."""
    return distinct_names(me(), lists_of(me()))


def my_tokens(*, for_app: bool) -> Sequence[Token]:
    query = visible(Token, me()).where(Token.for_app == for_app).order_by(Token.id)
    return session.scalars(query).all()


def with_what_they_made(tokens: Sequence[Token]) -> list[tuple[Token, str]]:
    """Returns each token with a description of what else revoking it would remove."""
    made = access.made_by(me(), tokens, now())
    return list(zip(tokens, map(_in_words, made), strict=True))


@routes.get("")
def index() -> str:
    tokens = with_what_they_made(my_tokens(for_app=False))
    return render_template("settings/tokens.html", tokens=tokens)


@routes.get("/new")
def new(**values: Any) -> str:
    return render_template("settings/new_token.html", lists=list_names(), **values)


@routes.post("")
def add() -> ResponseReturnValue:
    hold_login()
    try:
        secret = make_token(me(), request.form.get("name", ""), now(), **limits_chosen())
    except Invalid as error:
        return refused(error, new)
    # Render the token directly. A redirect would have to store it in the session cookie.
    return new(secret=secret)


@routes.post("/<int:id>/revoke")
def revoke(id: int) -> ResponseReturnValue:
    token = find(Token, me(), id)
    name = short(token.name)
    page = url_for("apps.index" if token.for_app else ".index")
    if ended := _in_words(access.revoke_token(me(), token, now())):
        said = _("“{name}” no longer has access. That also ended {ended}.", name=name, ended=ended)
    else:
        said = _("“{name}” no longer has access.", name=name)
    return done(said, page)


def _in_words(made: access.Made) -> str:
    """Describes what a token created that gives access, or returns "" if there is nothing."""
    parts = [channel.name for channel in made.channels]
    if made.has_feed:
        parts.append(_("the calendar link"))
    if made.invitations:
        parts.append(ngettext("{count} invitation", "{count} invitations", made.invitations))
    if made.links:
        parts.append(ngettext("{count} link to a list", "{count} links to lists", made.links))
    return messages.listed(parts)
