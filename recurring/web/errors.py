"""The error page for a failed request."""

from flask import Response, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from recurring.i18n import N_, _
from recurring.web.visitor import from_script

_TYPED = ("text", "title", "notes", "checklist", "schedule", "repeat", "action.body")
_MESSAGES = {
    400: N_("That could not be understood. Go back and try again."),
    403: N_("Your account is not allowed to do that."),
    405: N_("This address cannot be opened that way."),
    500: N_("The server had a problem. Try again in a moment."),
}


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
    """Returns what to tell the reader, in place of Werkzeug's stock descriptions."""
    if isinstance(error, CSRFError):
        return _("This page is out of date, so that was not saved. Reload it and try again.")
    is_stock = error.description == type(error).description
    if is_stock and error.code in _MESSAGES:
        return _(_MESSAGES[error.code])
    return str(error.description)


def _form() -> dict[str, str]:
    """Returns the form that was sent, or nothing if it is too large or cannot be read."""
    try:
        return request.form.to_dict()
    except HTTPException:
        return {}
