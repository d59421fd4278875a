"""The pages that list, plan, change and end vacations."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.absences import others_away
from recurring.accounts.calendar import DaysAway
from recurring.accounts.ownership import find, lock
from recurring.accounts.sitters import Stay, coming_stays, stay_of
from recurring.accounts.vacations import clean_days_away
from recurring.config import full_url
from recurring.forecast.vacation_outlook import outlook
from recurring.i18n import _
from recurring.i18n.dates import date_range
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.verbs.accounts import sitters, vacations
from recurring.verbs.accounts.sitters import SitterLink
from recurring.verbs.lists import presence
from recurring.web.htmx.form_values import date_in, ids_of
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import done, refused
from recurring.web.settings.vacation_form import (
    being_changed,
    overlapped_by,
    sitter_being_changed,
    typed,
    typed_outlook,
    typed_sitter,
    vacation_form,
)
from recurring.web.templating.wording import today
from recurring.web.undo import offer_undo, undoable
from recurring.web.visitor import hold_login, me, now
from recurring.wording import Phrase, several

_MOST_OF_OTHERS = 50

routes = Blueprint("vacations", __name__)


@routes.get("/vacations")
def index() -> str:
    calendar = me().calendar
    planned = calendar.planned(now())
    # An outlook forecasts every task, so later vacations show theirs only when they are opened.
    soonest = outlook(me(), calendar, planned[0], now()) if planned else None
    stays = coming_stays(me(), today()) if planned else []
    return render_template(
        "vacations/index.html",
        planned=planned,
        outlook=soonest,
        stays={days: [each for each in stays if each.days.overlaps(days)] for days in planned},
        others=others_away(me(), today())[:_MOST_OF_OTHERS],
        date_range=date_range,
    )


@routes.get("/vacations/plan")
def form(**values: Any) -> str:
    return render_template("vacations/form.html", **vacation_form(), **values)


@routes.post("/settings/vacation")
def save() -> ResponseReturnValue:
    hold_login()
    try:
        first, last, instead_of = typed()
        days, _calendar = vacations.draft(me(), first, last, now(), instead_of)
        taken_in = overlapped_by(days)
        kept = _keep_going()
        saved = sitter_being_changed()
        vacations.plan(me(), first, last, now(), instead_of)
        links = _save_sitter(saved, clean_days_away(first, last, today()))
    except Invalid as error:
        return refused(error, form)
    said = [Phrase("change.vacation_saved", days=_named(days))]
    if taken_in:
        others = list(map(_named, taken_in))
        said.append(Phrase("change.vacation_takes_in", count=len(others), others=others))
    if kept:
        said.append(kept)
    if links:
        return _links_page(days, links, several(*said))
    return undoable(several(*said), url_for(".index"))


def _save_sitter(saved: Stay | None, days: DaysAway) -> list[SitterLink]:
    """Saves the form's sitter, who gets the `days` that were typed unless they are `saved`."""
    name, task_ids = typed_sitter()
    is_given = bool(name.strip() or task_ids)
    if saved is None:
        return sitters.add(me(), days, name, task_ids, now()) if is_given else []
    member = saved.members[0]
    # The new dates can have left them with no days.
    if member.left_at or not (is_given or "has_sitter_fields" in request.form):
        return []
    return sitters.arrange(me(), stay_of(member), name, task_ids, now(), saved.members)


def _keep_going() -> Phrase | None:
    """Says that work goes on in the list that the pressed button names, and returns the message."""
    ids = ids_of(request.form, "keep_going")
    if not ids:
        return None
    todo_list = find(TodoList, me(), ids[0])
    presence.keep_going(me(), todo_list, now())
    return Phrase("change.keeps_going", title=todo_list.name)


@routes.post("/settings/vacation/sitter")
def renew_sitter_links() -> ResponseReturnValue:
    """Replaces the links of a sitter of the vacation that is `changing`."""
    hold_login()
    days = being_changed()
    stay = sitter_being_changed()
    if days is None or stay is None:
        return done(_("That vacation has no sitter now."), url_for(".index"))
    return _links_page(days, sitters.renew_links(me(), stay, now()))


def _links_page(days: DaysAway, links: list[SitterLink], said: Phrase | None = None) -> str:
    """Renders the links directly. A redirect would have to store them in the session cookie."""
    if said:
        offer_undo(said)
    return render_template(
        "vacations/sitter_links.html",
        last_day=links[0].link.until,
        name=links[0].link.name,
        outlook=outlook(me(), me().calendar, days, now()),
        links=[(each.list_name, full_url(each.path)) for each in links],
    )


@routes.post("/settings/vacation/join")
def join() -> ResponseReturnValue:
    try:
        first, last, _instead_of = typed()
        days = vacations.join(me(), first, last, now())
    except Invalid as error:
        return refused(error, form)
    return undoable(Phrase("change.vacation_saved", days=_named(days)), url_for(".index"))


@routes.post("/settings/vacation/stay")
def stay() -> ResponseReturnValue:
    try:
        first, last, _instead_of = typed()
        vacations.stay_home(me(), first, last, now())
    except Invalid as error:
        return refused(error, form)
    return done()


@routes.post("/settings/vacation/preview")
@only_reads
def preview() -> str:
    return render_template("vacations/_preview.html", **typed_outlook())


@routes.post("/settings/vacation/end")
def end() -> ResponseReturnValue:
    """Ends or cancels the vacation that covers the submitted `first` day, which defaults to today.

    It never falls back to the next planned vacation.
    """
    lock(me())
    day = date_in(request.form, "first") or today()
    days = next((each for each in me().calendar.planned(now()) if each.covers(day)), None)
    if days is None:
        return done(_("That vacation is over, or has been canceled already."))
    vacations.cancel(me(), days.first, now())
    if days.covers(today()):
        return undoable(Phrase("change.vacation_ended"))
    return undoable(Phrase("change.vacation_cancelled", days=_named(days)))


def _named(days: DaysAway) -> Phrase:
    if days.first == days.last:
        return Phrase("days.one", day=str(days.first))
    return Phrase("days.range", first=str(days.first), last=str(days.last))
