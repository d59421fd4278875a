"""Builds the API's JSON error responses."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from recurring.i18n import ngettext
from recurring.i18n.validation import translated_fault
from recurring.invalid import Invalid, shortened
from recurring.tasks.leaders import in_plain_words

_MOST_FIELDS = 10
_LONGEST_FIELD = 60


class ErrorSchema(Schema):
    message = fields.String(required=True)
    errors = fields.Dict(fields.String(), fields.List(fields.String()), required=True)


def answer_error(error: HTTPException, cause: Exception) -> Response:
    """Returns the JSON response for an error. Errors about specific fields get status 422."""
    found = _errors_in(error, cause)
    errors = dict(islice(found, _MOST_FIELDS))
    sentences = [f"{field}: {' '.join(causes)}" for field, causes in errors.items()]
    if next(found, None):
        sentences.append(
            ngettext(
                "Only the first {count} error is listed.",
                "Only the first {count} errors are listed.",
                _MOST_FIELDS,
            )
        )
    if errors:
        response = jsonify(message=" ".join(sentences), errors=errors)
        response.status_code = 422
    else:
        response = jsonify(message=error.description, errors={})
        response.status_code = error.code or 500
    add_headers_for(error, response)
    return response


def add_headers_for(error: HTTPException, response: Response) -> None:
    """Adds the header that tells a program how to avoid the error, if there is one."""
    if error.code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())


def _errors_in(error: HTTPException, cause: Exception) -> Iterator[tuple[str, list[str]]]:
    """Yields each bad field with its messages, whether a verb or the parser found it."""
    if isinstance(cause, Invalid):
        yield cause.field, [in_plain_words(cause)]
    for location in getattr(error, "data", {}).get("messages", {}).values():
        yield from by_field(location)


def by_field(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Flattens marshmallow's nested messages, and yields them under names like `action.url`."""
    if not isinstance(messages, dict):
        # The name of an unknown field is the caller's own text, and can be of any length.
        field = shortened(".".join(path), _LONGEST_FIELD)
        yield field or "body", [translated_fault(each) for each in messages]
        return
    for name, inner in messages.items():
        if name == "_schema":
            # These messages are about the object as a whole.
            yield from by_field(inner, path)
        else:
            yield from by_field(inner, (*path, str(name)))
