"""The links in messages. Each is its own credential. GET never acts: mail scanners open links."""

from datetime import datetime

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.engine.catch_up import record_visit
from recurring.invalid import Missing
from recurring.reminders.links import read_link
from recurring.reminders.message import due_in_words
from recurring.storage.db import session
from recurring.verbs import answering
from recurring.verbs.accounts import channels
from recurring.web.errors import error_page
from recurring.web.visitor import now, public

routes = Blueprint("answers", __name__, url_prefix="/answer/<code>")


@routes.route("/<any(done, snooze):purpose>", methods=["GET", "POST"])
@public
def todo(code: str, purpose: str) -> str:
    link = read_link(purpose, code, now())
    found = answering.todo_of(link)
    if request.method == "POST":
        record_visit(link.user, now())
        answering.answer(link, purpose, now(), again="again" in request.form)
    reader, zone, until = link.user.calendar, calendar_of(found).zone, found.snoozed_until

    def in_words(moment: datetime) -> str:
        seen = reader.local(moment)
        return due_in_words(seen.date(), seen.time(), None, reader, now())

    snoozed_until = until and until > now() and in_words(until)
    if found.shows_on and answering.is_hidden_today(found, now()):
        snoozed_until = snoozed_until or due_in_words(found.shows_on, None, zone, reader, now())
    member = session.get(Member, found.assignee_id) if found.assignee_id else None
    return render_template(
        "answer/todo.html",
        todo=found,
        purpose=purpose,
        due=found.due_date and due_in_words(found.due_date, found.due_time, zone, reader, now()),
        whose=member and member.user_id != link.user.id and member.name,
        closed_at=found.closed_at
        and found.closed_by
        and is_shared(found)
        and in_words(found.closed_at),
        snoozed_until=snoozed_until,
        was_answered=answering.was_answered(link, found, purpose),
    )


@routes.route("/<any(confirm, unsubscribe):purpose>", methods=["GET", "POST"])
@public
def mail(code: str, purpose: str) -> str:
    link, is_sent = read_link(purpose, code, now()), request.method == "POST"
    if is_sent and purpose == "confirm":
        channels.start_listening(link.user, link.channel, now())
    elif is_sent:
        channels.remove(link.user, link.channel, now())
    return render_template(
        "answer/mail.html", purpose=purpose, is_sent=is_sent, email=link.user.email
    )


@routes.after_request
def _allow_any_origin(response: Response) -> Response:
    """ntfy's web app presses Done with `fetch`, and takes an answer it cannot read for a failure.

    The link is the only credential, so the caller learns nothing that it could not fetch itself.
    """
    if request.endpoint == "answers.todo" and request.method in ("POST", "OPTIONS"):
        response.access_control_allow_origin = "*"
    return response


@routes.errorhandler(Missing)
def spent(_: Missing) -> ResponseReturnValue:
    if request.path.endswith("/unsubscribe"):
        # A mail program may send its one click twice.
        return render_template("answer/mail.html", purpose="gone", is_sent=True), 200
    said = "This link no longer works. It lasts 7 days, while its to-do and its channel are there."
    return error_page(NotFound(said))
