"""The page on which an account chooses its language."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.verbs.accounts.preferences import change_preferences
from recurring.web.undo import undoable
from recurring.web.visitor import me, now, read_as_me
from recurring.wording import Phrase

routes = Blueprint("language", __name__, url_prefix="/settings/language")


@routes.get("")
def show() -> str:
    return render_template("settings/language.html")


@routes.post("")
def save() -> ResponseReturnValue:
    change_preferences(me(), now(), language=request.form.get("language", ""))
    read_as_me()
    return undoable(Phrase("change.settings_saved"), url_for(".show"))
