"""The answer to a request that is refused."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from recurring.invalid import Invalid, shortened

_MOST_FIELDS = 10
_LONGEST_FIELD = 60


class ErrorSchema(Schema):
    message = fields.String(required=True)
    errors = fields.Dict(fields.String(), fields.List(fields.String()), required=True)


def answer_error(error: HTTPException, cause: Exception) -> Response:
    found = _errors_in(error, cause)
    errors = dict(islice(found, _MOST_FIELDS))
    sentences = [f"{field}: {' '.join(causes)}" for field, causes in errors.items()]
    if next(found, None):
        sentences.append(f"Only the first {_MOST_FIELDS} errors are listed.")
    response = jsonify(message=" ".join(sentences) or error.description, errors=errors)
    response.status_code = 422 if errors else error.code or 500
    if error.code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _errors_in(error: HTTPException, cause: Exception) -> Iterator[tuple[str, list[str]]]:
    if isinstance(cause, Invalid):
        yield cause.field, [cause.message]
    for location in getattr(error, "data", {}).get("messages", {}).values():
        yield from _by_field(location)


def _by_field(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _by_field(inner, path if name == "_schema" else (*path, str(name)))
    else:
        # The name of an unknown field is the caller's own text.
        yield shortened(".".join(path), _LONGEST_FIELD) or "body", messages
