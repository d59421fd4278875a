"""The error page for a failed request."""

from flask import Response, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from recurring.i18n import _
from recurring.web.visitor import from_script

_TYPED = ("text", "title", "notes", "checklist", "schedule", "repeat", "action.body")


def error_page(error: HTTPException) -> Response:
    """Returns an error page, which also shows any submitted text so that it is not lost."""
    message = _message_of(error)
    if from_script():
        # htmx keeps the current page, with whatever was typed, and shows this text in the status
        # line.
        return Response(message, error.code, mimetype="text/plain")
    typed = [value for name, value in _form().items() if name in _TYPED and value]
    status = error.code or 500
    values: dict[str, object] = {"error": error, "message": message, "typed": typed}
    if status >= 500:
        # The database may be the cause of the error, so the template must not query it.
        values["user"] = None
    return make_response(render_template("error.html", **values), status)


def _message_of(error: HTTPException) -> str:
    """Returns what to tell the reader."""
    if isinstance(error, CSRFError):
        return _("This page is out of date, so that was not saved. Reload it and try again.")
    return str(error.description)


def _form() -> dict[str, str]:
    """Returns the form that was sent, or nothing if it is too large or cannot be read."""
    try:
        return request.form.to_dict()
    except HTTPException:
        return {}
