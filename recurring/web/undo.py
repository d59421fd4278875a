"""Offering Undo, and carrying it out."""

from datetime import timedelta

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, lock
from recurring.changes import recording
from recurring.changes.receipts import Receipt, receipt_for
from recurring.changes.record import Change, latest_undoable
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, shortened
from recurring.storage.db import session
from recurring.verbs.undo import changes
from recurring.verbs.undo.changes import NothingUndone
from recurring.web.htmx.replies import done
from recurring.web.offline.queued import KEY, acted_at, arrival, may_be_queued
from recurring.web.templating.phrases import for_me
from recurring.web.visitor import me, now, read_as_me
from recurring.wording import Phrase

_STILL_OFFERED = timedelta(minutes=10)

routes = Blueprint("undo", __name__)


def undoable(
    said: Phrase | None, to: str = "", otherwise: str | None = None, fold_left: int | None = None
) -> ResponseReturnValue:
    """Finishes recording the request's change, and redirects with `said` and an Undo button.

    If nothing changed, shows `otherwise` instead, and still offers to undo the previous change if
    that is recent.
    """
    # Always send a message. Otherwise the page would keep showing the Undo button of an earlier
    # change.
    said = said or Phrase("change.saved")
    if change := recording.finish(said=said):
        if queued := arrival():
            queued.change_id = change.id
        return done(for_me(said), to, change.id, fold_left)
    otherwise = otherwise or _("Nothing changed.")
    last = latest_undoable(me().id, now() - _STILL_OFFERED)
    if last and last.said:
        before = _("Before that: {change}", change=for_me(last.said))
        return done(f"{otherwise} {before}", to, last.id)
    return done(otherwise, to)


def offer_undo(said: Phrase) -> None:
    """Finishes recording the change, and puts its Undo on the page that this request renders."""
    if change := recording.finish(said=said):
        flash(for_me(said), str(change.id))


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    """Undoes a change, and reports anything that could not be undone."""
    try:
        left = changes.undo(me(), find(Change, me(), id), now())
    except Invalid as error:
        session.rollback()
        return done(_("That cannot be undone. {why}", why=error.message))
    except NothingUndone as error:
        session.rollback()
        return done(_("Nothing could be undone. {why}", why=_briefly(error.left)), undo=id)
    return _undone(left)


@routes.post("/undo/queued")
@may_be_queued
def undo_queued() -> ResponseReturnValue:
    """Takes back an action from the browser's queue, whether or not it has arrived."""
    key = request.form.get("of", "")
    if not KEY.fullmatch(key) or key == request.headers.get("Recurring-Key"):
        raise Invalid("of", _("That is not an action that was waiting."))
    lock(me())
    receipt = receipt_for(me(), key)
    if receipt is None:
        # A copy of it may still be on its way, and must now do nothing.
        session.add(Receipt(user_id=me().id, key=key, created_at=now()))
    if receipt is None or receipt.change_id is None:
        return done(_("Undone."))
    try:
        left = changes.undo(me(), find(Change, me(), receipt.change_id), now(), acted_at())
    except NothingUndone as error:
        raise Invalid("undo", _briefly(error.left)) from None
    return _undone(left)


def _undone(left: list[str]) -> ResponseReturnValue:
    read_as_me()
    if not left:
        return done(_("Undone."))
    return done(_("Not all of it could be undone. {why}", why=_briefly(left)))


def _briefly(left: list[str]) -> str:
    # Flash messages are stored in the session cookie, and undoing an import can yield thousands of
    # these explanations.
    said = [shortened(each, 200) for each in left[:2]]
    if len(left) > 2:
        said.append(
            ngettext(
                "{count} more thing could not be undone.",
                "{count} more things could not be undone.",
                len(left) - 2,
            )
        )
    return " ".join(said)
