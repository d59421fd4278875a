"""The pages behind the links in messages: Done, Snooze, Confirm and Unsubscribe.

Links are signed, so these pages need no login. A GET never changes anything, because mail scanners
open links.
"""

from datetime import datetime

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from recurring.accounts.access import require
from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.engine.catch_up import record_visit
from recurring.i18n import _, set_reader
from recurring.invalid import Missing
from recurring.reminders.links import read_link
from recurring.reminders.message import due_in_words
from recurring.storage.db import session
from recurring.todos.finishing import Unfinished, is_held_open, why_held_open
from recurring.todos.todo import Todo
from recurring.verbs import answering
from recurring.verbs.accounts import channels
from recurring.web.errors import error_page
from recurring.web.visitor import now, public

routes = Blueprint("answers", __name__, url_prefix="/answer/<code>")


@routes.route("/<any(done, snooze):purpose>", methods=["GET", "POST"])
@public
def todo(code: str, purpose: str) -> ResponseReturnValue:
    """Shows a reminder's to-do, and on a POST marks it done or snoozes it."""
    link = read_link(purpose, code, now())
    set_reader(link.user.calendar.reader)
    found = answering.todo_of(link)
    if purpose == "snooze":
        # The message may have been sent while they could still snooze.
        require(link.user, "write", found)
    status = 200
    if request.method == "POST":
        record_visit(link.user, now())
        try:
            answering.answer(link, purpose, now(), again="again" in request.form)
        except Unfinished:
            # A notification's button shows no page, but does report a failure.
            session.rollback()
            status = 422
    is_held = purpose == "done" and is_held_open(found)
    reader = link.user.calendar
    page = render_template(
        "answer/todo.html",
        todo=found,
        purpose=purpose,
        due=_due_in_words(found, reader),
        whose=_other_assignee(found, link.user.id),
        closed_at=_closing_in_words(found, reader),
        snoozed_until=_snooze_in_words(found, reader),
        can_be_answered=answering.can_be_answered(found, purpose),
        was_answered=answering.was_answered(link, found, purpose),
        why_not=is_held and why_held_open(found.title, found.checklist),
    )
    return page, status


def _due_in_words(todo: Todo, reader: Calendar) -> str | None:
    if todo.due_date is None:
        return None
    return due_in_words(todo.due_date, todo.due_time, calendar_of(todo).zone, reader, now())


def _other_assignee(todo: Todo, user_id: int) -> str | None:
    """Returns the assignee's name, unless that is the reader or nobody."""
    member = session.get(Member, todo.assignee_id) if todo.assignee_id else None
    if member is None or member.user_id == user_id:
        return None
    return member.name


def _closing_in_words(todo: Todo, reader: Calendar) -> str | None:
    """Returns when a shared to-do was closed, or None unless we also know who closed it."""
    if todo.closed_at and todo.closed_by and is_shared(todo):
        return _moment_in_words(todo.closed_at, reader)
    return None


def _snooze_in_words(todo: Todo, reader: Calendar) -> str | None:
    """Returns the time or day at which the to-do's snooze ends, or None if it is not snoozed."""
    if todo.snoozed_until and todo.snoozed_until > now():
        return _moment_in_words(todo.snoozed_until, reader)
    if todo.shows_on and answering.is_hidden_today(todo, now()):
        return due_in_words(todo.shows_on, None, calendar_of(todo).zone, reader, now())
    return None


def _moment_in_words(moment: datetime, reader: Calendar) -> str:
    seen = reader.local(moment)
    return due_in_words(seen.date(), seen.time(), None, reader, now())


@routes.route("/<any(confirm, unsubscribe):purpose>", methods=["GET", "POST"])
@public
def mail(code: str, purpose: str) -> str:
    """Asks whether to start or stop reminders by mail, and on a POST does so."""
    link = read_link(purpose, code, now())
    set_reader(link.user.calendar.reader)
    is_sent = request.method == "POST"
    if is_sent and purpose == "confirm":
        channels.start_listening(link.user, link.channel, now())
    elif is_sent:
        channels.remove(link.user, link.channel, now())
    return render_template(
        "answer/mail.html", purpose=purpose, is_sent=is_sent, email=link.user.email
    )


@routes.after_request
def _allow_any_origin(response: Response) -> Response:
    """Adds a CORS header, so that another site's script can read the response to Done or Snooze.

    ntfy's web app sends Done with `fetch`, and reports a failure if it cannot read the response.
    This is safe because the link is the only credential: the caller learns nothing that it could
    not fetch directly.
    """
    if request.endpoint == "answers.todo" and request.method in ("POST", "OPTIONS"):
        response.access_control_allow_origin = "*"
    return response


@routes.errorhandler(Missing)
def spent(_error: Missing) -> ResponseReturnValue:
    """Handles a link that has expired, or whose to-do or channel no longer exists."""
    if request.path.endswith("/unsubscribe"):
        # Report success, because a mail client may send its one-click unsubscribe twice.
        return render_template("answer/mail.html", purpose="gone", is_sent=True), 200
    said = _(
        "This link no longer works. It is over 7 days old, its to-do was deleted, "
        "or these reminders were turned off."
    )
    return error_page(NotFound(said))
