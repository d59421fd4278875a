"""Endpoints for a browser to report its time zone, and for the banners that follow a change."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from recurring.i18n import _
from recurring.verbs.accounts.travel import answer_zone_question, report_zone, undo_travel
from recurring.web.htmx.replies import done
from recurring.web.visitor import me, my_login, now

routes = Blueprint("travel", __name__, url_prefix="/settings/zone")


@routes.post("/report")
def report() -> Response:
    report_zone(my_login(), request.form.get("zone", ""), now())
    return Response(status=204)


@routes.post("/answer")
def answer() -> ResponseReturnValue:
    """Records the user's answer to whether they are really in the zone their browser reports."""
    answer_zone_question(my_login(), "is_there" in request.form, now())
    return done()


@routes.post("/undo")
def undo() -> ResponseReturnValue:
    undo_travel(me(), now())
    return done(_("Your time zone is {zone} again.", zone=me().zone))


@routes.post("/keep")
def keep() -> ResponseReturnValue:
    """Dismisses the banner about a new time zone, along with its Undo button."""
    me().previous_zone = None
    return done()
