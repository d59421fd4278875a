from collections.abc import Iterator
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from recurring.invalid import Invalid


class ErrorSchema(Schema):
    message = fields.String(required=True)
    errors = fields.Dict(fields.String(), fields.List(fields.String()), required=True)


def answer_error(error: HTTPException, cause: Exception) -> Response:
    errors: dict[str, list[str]] = {}
    if isinstance(cause, Invalid):
        errors = {cause.field: [cause.message]}
    for location in getattr(error, "data", {}).get("messages", {}).values():
        errors |= _by_field(location)
    listed = " ".join(f"{field}: {' '.join(causes)}" for field, causes in errors.items())
    response = jsonify(message=listed or error.description, errors=errors)
    response.status_code = 422 if errors else error.code or 500
    if error.code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _by_field(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _by_field(inner, path if name == "_schema" else (*path, str(name)))
    else:
        yield ".".join(path) or "body", messages
