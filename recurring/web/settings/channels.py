"""The pages that say where reminders go, and the one-time prompt to set up a first channel."""

import hashlib
import secrets
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from recurring.accounts.channel import Channel
from recurring.accounts.ownership import find
from recurring.config import full_url
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.reminders.transports import webpush
from recurring.verbs.accounts import browsers
from recurring.verbs.accounts import channels as verbs
from recurring.verbs.accounts.preferences import change_preferences
from recurring.web.htmx.form_values import time_in
from recurring.web.htmx.replies import done, refused
from recurring.web.settings.channel_list import channel_list
from recurring.web.templating.wording import browser_name
from recurring.web.undo import undoable
from recurring.web.visitor import hold_login, me, my_login, now
from recurring.wording import Phrase

routes = Blueprint("channels", __name__)
# The types of channel that have a form of their own.
_WITH_A_FORM = ("ntfy", "webhook", "discord", "slack", "telegram", "gotify")


@routes.get("/settings/reminders")
def show(**values: Any) -> str:
    return render_template(
        "settings/reminders.html", channels=channel_list(), push_key=webpush.public_key(), **values
    )


@routes.get(f"/settings/reminders/<any({', '.join(_WITH_A_FORM)}):type>")
def new(type: str, **values: Any) -> str:
    if type == "ntfy":
        values["random_topic"] = secrets.token_hex(12)
    return render_template(f"settings/new_{type}.html", type=type, **values)


@routes.get("/settings/summary")
def summary_form(**values: Any) -> str:
    return render_template("settings/summary.html", **values)


@routes.post("/settings/channels")
def add() -> ResponseReturnValue:
    form = request.form
    type = form.get("type", "")
    given: dict[str, Any] = {
        name: form[f"{type}.{name}"]
        for name in ("url", "token", "chat_id")
        if f"{type}.{name}" in form
    }
    # A form with no box ticked sends no `kinds`, as does one that offers none.
    if "offers_kinds" in form:
        given["kinds"] = form.getlist("kinds")
    hold_login()
    try:
        if type == "webpush":
            name = browser_name(request.user_agent.string)
            browsers.set_up(my_login(), _subscription(), name, full_url(""), now())
            return done(_("Reminders will come to this device."))
        channel = verbs.add(me(), type, full_url(""), now(), **given)
    except Invalid as error:
        beside_its_field = Invalid(f"{type}.{error.field}", error.message)
        if type in _WITH_A_FORM:
            return refused(beside_its_field, new, type)
        return refused(beside_its_field, show)
    if type == "webhook":
        # Render the secret directly. A redirect would have to store it in the session cookie.
        return new(type, signing_secret=channel.secrets["signing_secret"])
    if not channel.listening_since:
        said = _("Open the link that was mailed to {email} to start reminders.", email=me().email)
    else:
        said = _("Reminders will come to {name}.", name=channel.name)
    return done(said, url_for(".show"))


@routes.get("/settings/channels/browser")
def browser() -> dict[str, Any]:
    """Returns this browser's channel status, and what the service worker needs to renew it."""
    channel = browsers.channel_of(my_login())
    # Send only a hash, because a push endpoint's URL is never revealed once it is saved.
    digest = channel and hashlib.sha256((channel.url or "").encode()).hexdigest()
    return {
        "endpoint_digest": digest,
        "is_gone": channel is not None and channel.suspended == "gone",
        "public_key": webpush.public_key(),
        "csrf_token": generate_csrf(),
    }


@routes.post("/settings/channels/browser")
def renew_browser() -> Response:
    """Takes a new push subscription from the service worker."""
    browsers.renew(my_login(), _subscription(), now())
    return Response(status=204)


def _subscription() -> browsers.Subscription:
    form = request.form
    keys = {name: form.get(name, "") for name in ("p256dh", "auth")}
    return browsers.Subscription(form.get("endpoint", ""), keys, form.get("replaces", ""))


@routes.post("/settings/channels/<int:id>/keep")
def keep(id: int) -> ResponseReturnValue:
    hold_login()
    channel = find(Channel, me(), id)
    verbs.keep(me(), channel, now())
    return done(_("Kept {name}.", name=channel.name))


@routes.post("/settings/channels/<int:id>")
def choose_kinds(id: int) -> ResponseReturnValue:
    kinds = request.form.getlist("kinds")
    with_output = "with_output" in request.form
    verbs.edit(me(), find(Channel, me(), id), now(), kinds=kinds, with_output=with_output)
    return done(_("Saved."))


@routes.post("/settings/channels/<int:id>/test")
def test(id: int) -> ResponseReturnValue:
    sent = verbs.test(me(), find(Channel, me(), id), now())
    if sent.type == "test":
        return done(_("A test is on its way."))
    return done(_("A new link is on its way."))


@routes.post("/settings/channels/<int:id>/remove")
def remove(id: int) -> ResponseReturnValue:
    channel = find(Channel, me(), id)
    verbs.remove(me(), channel, now())
    return done(_("Removed {name}.", name=channel.name), url_for(".show"))


@routes.post("/settings/summary")
def summary() -> ResponseReturnValue:
    try:
        hour = None if "off" in request.form else time_in(request.form, "summary_at")
    except Invalid as error:
        return refused(error, summary_form)
    change_preferences(me(), now(), summary_at=hour)
    if hour is None:
        return undoable(Phrase("change.summary_off"), url_for(".show"))
    return undoable(Phrase("change.summary_at", time=f"{hour:%H:%M}"), url_for(".show"))


@routes.post("/settings/channels/offered")
def answer_offer() -> ResponseReturnValue:
    """Records that the user answered the prompt to set up a channel, so it is not shown again."""
    me().was_offered_channel = True
    return done(to=url_for(".show") if "yes" in request.form else "")
