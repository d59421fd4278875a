"""The pages for the time zone, the clock, the week, the date format and public holidays.

Each form sends one choice, so a page that has been open for long cannot undo another change.
"""

from datetime import time
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.calendar import WEEK_STARTS
from recurring.accounts.date_formats import sample_dates
from recurring.i18n import reader, reading_as
from recurring.i18n.dates import clock_time
from recurring.i18n.places import city_of, zones_matching, zones_near
from recurring.invalid import Invalid
from recurring.verbs.accounts.preferences import change_preferences
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused
from recurring.web.settings.holiday_picker import holiday_picker, region_in, was_offered_regions
from recurring.web.templating.wording import today
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

_CHOSEN_AS_TEXT = ("zone", "clock", "date_format", "week_starts", "holidays")
_SAMPLE_TIME = time(20, 30)
_MOST_ZONES = 40

routes = Blueprint("dates", __name__, url_prefix="/settings")


@routes.get("/dates")
def show(**values: Any) -> str:
    return render_template(
        "settings/dates.html",
        city=city_of(me().zone),
        local_now=me().calendar.local(now()),
        clocks={hours: _sample_time(hours) for hours in (12, 24)},
        week_starts=WEEK_STARTS,
        date_formats=sample_dates(today().year, me().language),
        picker=holiday_picker(me().holidays),
        **values,
    )


@routes.post("/dates")
def save() -> ResponseReturnValue:
    form = request.form
    chosen: dict[str, Any] = {name: form[name] for name in _CHOSEN_AS_TEXT if name in form}
    if "zone_fixed" in form:
        chosen["zone_fixed"] = form["zone_fixed"] == "on"
    try:
        change_preferences(me(), now(), **chosen)
    except Invalid as error:
        return refused(error, show)
    return undoable(Phrase("change.settings_saved"), url_for(".show"))


@routes.get("/zone")
def zone() -> str:
    return render_template("settings/zone.html", **_zones_found())


@routes.post("/zone")
@only_reads
def find_zone() -> str:
    """Searches for a browser with no scripts. The form is a POST for the sake of its preview."""
    return zone()


@routes.post("/zone/preview")
@only_reads
def preview_zones() -> str:
    return render_template("settings/_zones.html", **_zones_found())


@routes.get("/holidays")
def holidays(**values: Any) -> str:
    return render_template("settings/holidays.html", picker=holiday_picker(me().holidays), **values)


@routes.post("/holidays")
def save_holidays() -> ResponseReturnValue:
    try:
        change_preferences(me(), now(), holidays=region_in(request.form))
    except Invalid as error:
        return refused(Invalid("country", error.message), holidays)
    # With no scripts, a country's regions appear only once the country is saved.
    page = ".show" if was_offered_regions(request.form) else ".holidays"
    return undoable(Phrase("change.settings_saved"), url_for(page))


@routes.post("/holidays/<any(regions, days):part>/preview")
@only_reads
def preview_holidays(part: str) -> str:
    """Draws the chosen country's regions, or the chosen region's next holidays."""
    picker = holiday_picker(region_in(request.form))
    return render_template(f"settings/_holiday_{part}.html", picker=picker)


def _sample_time(hours: int) -> str:
    with reading_as(reader()._replace(clock=hours)):
        return clock_time(_SAMPLE_TIME)


def _zones_found() -> dict[str, Any]:
    query = request.values.get("city", "").strip()
    found = zones_matching(query) if query else zones_near(me().zone)
    return {"query": query, "zones": found[:_MOST_ZONES], "has_more": len(found) > _MOST_ZONES}
