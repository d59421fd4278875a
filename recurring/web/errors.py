from flask import Response, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from recurring.web.visitor import from_script

_TYPED = ("text", "title", "notes", "checklist", "schedule", "repeat", "action.body")


def error_page(error: HTTPException) -> Response:
    message = str(error.description)
    if isinstance(error, CSRFError):
        message = "This page is out of date, so that was not saved. Reload it and try again."
    if from_script():
        # The page stays as it is, with what was typed, and shows this in its status line.
        return Response(message, error.code, mimetype="text/plain")
    typed = [value for name, value in _form().items() if name in _TYPED and value]
    # With the database in doubt, the page must not ask it for anything.
    alone = {"user": None} if (error.code or 500) >= 500 else {}
    page = render_template("error.html", error=error, message=message, typed=typed, **alone)
    return make_response(page, error.code or 500)


def _form() -> dict[str, str]:
    try:
        return request.form.to_dict()
    except HTTPException:
        return {}
