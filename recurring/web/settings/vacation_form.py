"""Values for the vacation form: the dates entered, and a preview of their effect."""

from datetime import date
from typing import Any

from flask import request

from recurring.accounts.calendar import DaysAway
from recurring.accounts.sitters import Stay, stays_during
from recurring.forecast.vacation_outlook import outlook
from recurring.forecast.vacation_sitter import Sitter
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.tasks.roster import ids_in_turns
from recurring.verbs.accounts import sitters, vacations
from recurring.verbs.accounts.sitters import Chore
from recurring.verbs.lists.members import NAME_LIMIT
from recurring.web.htmx.form_values import date_in, ids_of
from recurring.web.templating.lookups import listed, name_of
from recurring.web.templating.wording import today
from recurring.web.visitor import me, now


def being_changed() -> DaysAway | None:
    """Returns the planned vacation that the form is editing, or None for a new vacation."""
    first = request.values.get("changing")
    return next((each for each in me().calendar.planned(now()) if str(each.first) == first), None)


def sitter_being_changed() -> Stay | None:
    """Returns the stay that `sitter_id` names in that vacation. By default it is its only one."""
    changing = being_changed()
    stays = stays_during(me(), changing, today()) if changing else []
    if "sitter_id" not in request.values:
        return stays[0] if len(stays) == 1 else None
    return next((each for each in stays if str(each.id) == request.values["sitter_id"]), None)


def typed() -> tuple[date | None, date | None, date | None]:
    """Returns the submitted first and last days, and the first day of the vacation being edited."""
    changing = being_changed()
    return (
        date_in(request.values, "away_from"),
        date_in(request.values, "away_until"),
        changing.first if changing else None,
    )


def overlapped_by(days: DaysAway) -> list[DaysAway]:
    """Returns the other vacations that these days take in."""
    others = (each for each in me().calendar.planned(now()) if each != being_changed())
    return [each for each in others if each.overlaps(days)]


def vacation_form() -> dict[str, Any]:
    """Returns the form's template values, including the outlook of any vacation being edited."""
    changing = being_changed()
    values: dict[str, Any] = {"changing": changing, "sitter": _sitter_fields()}
    if changing:
        values["outlook"] = outlook(me(), me().calendar, changing, now())
    elif request.method == "GET":
        # Quick add links here with the days that were typed.
        values |= typed_outlook()
    return values


def typed_outlook() -> dict[str, Any]:
    """Returns the values for the preview of the days that are being typed."""
    try:
        first, last, instead_of = typed()
        if first is None and last is None:
            return {}
        days, calendar = vacations.draft(me(), first, last, now(), instead_of)
    except Invalid as error:
        return {"problem": error.message}
    sitter = None
    if "has_sitter_fields" in request.form:
        saved = sitter_being_changed()
        saved_ids = [each.id for each in saved.members] if saved else []
        name, task_ids = typed_sitter()
        sitter = Sitter(name.strip()[:NAME_LIMIT] or _("Your sitter"), task_ids, saved_ids)
    found = outlook(me(), calendar, days, now(), sitter)
    sitter_name = sitter.name if sitter and sitter.task_ids else None
    overlapped = overlapped_by(days)
    return {
        "outlook": found,
        "overlapped": overlapped,
        "has_sitters": bool(overlapped and stays_during(me(), days, today())),
        "sitter_name": sitter_name,
    }


def typed_sitter() -> tuple[str, list[int]]:
    """Returns the sitter's name, and the ids of the tasks that they are to keep doing."""
    return request.form.get("sitter", ""), ids_of(request.form, "keep")


def _sitter_fields() -> dict[str, Any]:
    """Returns the values of the form's part for a sitter: as they were sent, or else as saved."""
    stay = sitter_being_changed()
    saved = stay.members if stay else []
    chores = sitters.chores_on_offer(me(), saved, now())
    name = stay.name if stay else ""
    kept = [each.id for each in chores if each.cover_id in {sitter.id for sitter in saved}]
    if "has_sitter_fields" in request.form:
        name, kept = typed_sitter()
    return {
        "chores": [(each, _detail_of(each)) for each in chores],
        "id": stay.id if stay else "",
        "name": name,
        "kept": kept,
        "has_private": any(each.is_private for each in chores),
        "is_open": bool(name or kept or "sitter" in request.args),
    }


def _detail_of(chore: Chore) -> str:
    """Returns what tells a task from others of its title: its list, and whose it is."""
    parts = [listed()[chore.list_id].name] if chore.list_id in listed() else []
    member_ids = dict.fromkeys(ids_in_turns(chore.turns))
    if member_ids:
        parts.append(", ".join(map(name_of, member_ids)))
    return " · ".join(parts)
