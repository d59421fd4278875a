"""Planning and cancelling vacations in Settings."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import lock
from recurring.invalid import Invalid
from recurring.schedule.words import listing
from recurring.verbs.accounts import vacations
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import done, refused
from recurring.web.settings import page as settings
from recurring.web.settings.vacation_form import overlapped_by, typed, typed_outlook
from recurring.web.templating.wording import days_in_words, today
from recurring.web.undo import undoable
from recurring.web.visitor import me, now

routes = Blueprint("vacations", __name__, url_prefix="/settings/vacation")


@routes.post("")
def save() -> ResponseReturnValue:
    try:
        lock(me())
        first, last, instead_of = typed()
        days, _ = vacations.draft(me(), first, last, now(), instead_of)
        replaced = overlapped_by(days)
        vacations.plan(me(), first, last, now(), instead_of)
    except Invalid as error:
        return refused(error, settings.show)
    said = f"Vacation saved: {days_in_words(days)}."
    if replaced:
        said += f" It replaces {listing(map(days_in_words, replaced))}."
    return undoable(said, url_for("settings.show"))


@routes.post("/preview")
@only_reads
def preview() -> str:
    return render_template("settings/_outlook.html", **typed_outlook())


@routes.post("/end")
def end() -> ResponseReturnValue:
    """Ends the vacation that the button names, or else the present one, and never the next."""
    lock(me())
    day = date_in(request.form, "first") or today()
    days = next((each for each in me().calendar.planned(now()) if each.covers(day)), None)
    if days is None:
        return done("That vacation is over, or has been cancelled already.")
    vacations.cancel(me(), days.first, now())
    if days.covers(today()):
        return undoable("Your vacation has ended.")
    return undoable(f"Vacation cancelled: {days_in_words(days)}.")
