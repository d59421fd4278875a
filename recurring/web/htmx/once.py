"""Makes form submissions idempotent.

Each rendered page puts a random key in its forms' `once` field. A second submission with the same
key and the same data is a duplicate, and gets the stored response of the first.
"""

import hashlib
import json
import secrets
from collections.abc import Callable

from flask import Flask, Response, current_app, g, request
from flask_login import current_user

from recurring.transaction import act_once
from recurring.web.program_routes import is_for_programs
from recurring.web.visitor import View, needs_login


def install(app: Flask) -> None:
    app.before_request(_answer_a_repeat)
    app.jinja_env.globals["once"] = _page_key


def _page_key() -> str:
    if "once" not in g:
        g.once = secrets.token_urlsafe(16)
    key: str = g.once
    return key


def only_reads(view: View) -> View:
    """Marks a view whose POST changes nothing, so that it is exempt from duplicate detection."""
    return never_replayed(view)


def never_replayed(view: View) -> View:
    """Marks a view that must judge each copy of a request itself, so no response is stored."""
    view.never_replayed = True  # type: ignore[attr-defined]
    return view


def replayed_only_if(condition: Callable[[], bool], view: View) -> View:
    """Marks a view whose responses are stored, and given again, only while `condition` holds."""
    view.may_replay = condition  # type: ignore[attr-defined]
    return view


def _answer_a_repeat() -> Response | None:
    """Returns the stored response if this form was already submitted, or None to run the view."""
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.method != "POST" or is_for_programs(request.blueprint):
        return None
    if not request.form.get("once") or hasattr(view, "never_replayed"):
        return None
    if hasattr(view, "may_replay") and not view.may_replay():
        return None
    # All the forms and buttons on a page share one key, so hash the URL and the submitted data too.
    sent = sorted(
        (name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"
    )
    identity = hashlib.sha256(json.dumps([request.full_path, sent]).encode())
    for file in request.files.values():
        identity.update(file.read())
        file.seek(0)
    first = act_once(b"form" + identity.digest())
    # A page can hold a new token, so it ends with its login. A redirect holds nothing.
    is_private = first and first.status_code == 200 and needs_login(current_app, request.endpoint)
    return None if is_private and not current_user.is_authenticated else first
