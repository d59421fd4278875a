"""The page that a failed request is answered with."""

from flask import Response, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from recurring.web.visitor import from_script

_TYPED = ("text", "title", "notes", "checklist", "schedule", "repeat", "action.body")


def error_page(error: HTTPException) -> Response:
    """Returns a page that says what went wrong, and hands back any text that was typed."""
    message = str(error.description)
    if isinstance(error, CSRFError):
        message = "This page is out of date, so that was not saved. Reload it and try again."
    if from_script():
        # The page stays as it is, with what was typed, and shows this in its status line.
        return Response(message, error.code, mimetype="text/plain")
    typed = [value for name, value in _form().items() if name in _TYPED and value]
    status = error.code or 500
    values: dict[str, object] = {"error": error, "message": message, "typed": typed}
    if status >= 500:
        # With the database in doubt, the page must not ask it for anything.
        values["user"] = None
    return make_response(render_template("error.html", **values), status)


def _form() -> dict[str, str]:
    """Returns the form that was sent, or nothing if it is too large or cannot be read."""
    try:
        return request.form.to_dict()
    except HTTPException:
        return {}
