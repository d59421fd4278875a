"""Compresses answers with gzip, unless their size could give a secret away.

Someone who can put text beside a secret, and watch the size of many compressed answers, can guess
the secret a letter at a time. That is BREACH. Another site can put text in an address, and a member
of a shared list can put it in a title.
"""

import gzip
import secrets
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

import sqlalchemy as sa
from flask import Flask, Response, g, request
from werkzeug.wsgi import FileWrapper

from recurring.storage.db import session
from recurring.tasks.task import Task

_TYPES = frozenset(
    (
        "application/json",
        "application/xml",
        "text/calendar",
        "text/csv",
        "text/html",
        "text/javascript",
        "text/xml",
    )
)
# A new token, link or feed address is only ever in the answer to a write.
_READS = ("GET", "HEAD", "PROPFIND", "REPORT")
# These can show an automation's address, body, output or signing secret, or a monitor's ping URL.
_BLUEPRINTS_WITH_AUTOMATIONS = ("tasks", "transfer", "api_tasks", "api_transfer")
_SMALLEST = 500
_LEVEL = 5
_MOST_PADDING = 100
_IN_MEMORY = 1024 * 1024


def install(app: Flask) -> None:
    """Compresses answers. Call it before adding any other `after_request` hook, to run last."""
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    # A strong ETag names exact bytes, and CalDAV clients compare it with the one in a listing.
    etag, is_weak = response.get_etag()
    if request.method not in _READS or response.mimetype not in _TYPES or (etag and not is_weak):
        return response
    if response.status_code not in (200, 207, 304):
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code == 304 or not request.accept_encodings["gzip"]:
        return response
    if response.content_length is not None and response.content_length < _SMALLEST:
        return response
    if _may_be_for_another_site() or _may_show_an_automation():
        return response

    # It is not streamed, because waitress hangs up after an answer that has no length.
    file = _gzipped(response.iter_encoded())
    response.close()
    response.content_encoding = "gzip"
    response.content_length = file.tell()
    response.headers.remove("Accept-Ranges")
    file.seek(0)
    response.response = FileWrapper(file, _IN_MEMORY)
    return response


def _may_be_for_another_site() -> bool:
    """Returns whether another site may have made a browser send this, with words of its choice."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Programs, older browsers and any browser on plain HTTP do not say.
    if not request.cookies:
        return False
    if request.referrer:
        return not request.referrer.startswith(request.host_url)
    return bool(request.query_string)


def _may_show_an_automation() -> bool:
    user = g.get("user") or g.get("caller")
    if user is None or request.blueprint not in _BLUEPRINTS_WITH_AUTOMATIONS:
        return False
    automations = sa.exists().where(Task.user_id == user.id, Task.automation)
    if id := (request.view_args or {}).get("id"):
        automations = automations.where(Task.id == id)
    return bool(session.scalar(sa.select(automations)))


def _gzipped(pieces: Iterable[bytes]) -> IO[bytes]:
    """Returns a gzip file whose name has a random length, which blurs the size of the rest."""
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    padding = "x" * secrets.randbelow(_MOST_PADDING)
    with gzip.GzipFile(padding, "wb", _LEVEL, file, mtime=0) as compressing:
        compressing.writelines(pieces)
    return file
