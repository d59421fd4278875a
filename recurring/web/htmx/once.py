"""Each page gives its forms a key, so that a form that is sent twice can be told from a new one."""

import hashlib
import json
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response, current_app, g, request

from recurring.transaction import act_once

View = TypeVar("View", bound=Callable[..., Any])


def install(app: Flask) -> None:
    app.before_request(_answer_a_repeat)
    app.jinja_env.globals["once"] = lambda: g.setdefault("once", secrets.token_urlsafe(16))


def only_reads(view: View) -> View:
    """Marks a view whose POST changes nothing, and so is answered afresh each time."""
    view.only_reads = True  # type: ignore[attr-defined]
    return view


def _answer_a_repeat() -> Response | None:
    """Acts on a form only the first time that it is sent, and gives any repeat that answer."""
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.method != "POST" or (request.blueprint or "").startswith("api"):
        return None
    if not request.form.get("once") or hasattr(view, "only_reads"):
        return None
    # One page has many buttons, so what was sent counts too.
    sent = sorted(
        (name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"
    )
    identity = hashlib.sha256(json.dumps([request.full_path, sent]).encode())
    for file in request.files.values():
        identity.update(file.read())
        file.seek(0)
    return act_once(b"form" + identity.digest())
