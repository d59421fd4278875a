"""The building blocks of the API's objects. They check types; the domain checks values."""

from collections.abc import Collection
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from recurring.i18n import ngettext
from recurring.todos.declaring.kinds import LimitedList
from recurring.todos.tags import MOST_TAGS

_MOST_ITEMS = 100
"""The most items in any list or object that the API accepts."""


def _too_many() -> str:
    return ngettext(
        "It can have {count} item at most.", "It can have {count} items at most.", _MOST_ITEMS
    )


class Shape(Schema):
    """An object that the API takes."""

    error_messages = {"type": "It must be a JSON object."}  # noqa: RUF012

    @pre_load
    def _count_first(self, given: Any, **_: Any) -> Any:
        """Refuses a huge object or list whole, since an error for each item takes seconds."""
        if not isinstance(given, dict):
            return given
        if len(given) > _MOST_ITEMS:
            raise ValidationError(
                ngettext(
                    "It has {count} field, most of which are unknown.",
                    "It has {count} fields, most of which are unknown.",
                    len(given),
                )
            )
        for name, field in self.load_fields.items():
            if isinstance(field, LimitedList):
                # It checks its own length, and has a message of its own.
                continue
            key = field.data_key or name
            is_collection = isinstance(field, fields.List | fields.Dict)
            value = given.get(key)
            if is_collection and isinstance(value, list | dict) and len(value) > _MOST_ITEMS:
                raise ValidationError(_too_many(), key)
        return given

    @pre_load
    def _ignore_read_only(self, given: Any, **_: Any) -> Any:
        """Drops read-only fields, so that an object can be fetched, changed and sent back."""
        if not isinstance(given, dict):
            return given
        read_only = {
            field.data_key or name for name, field in self.fields.items() if field.dump_only
        }
        return {name: value for name, value in given.items() if name not in read_only}


class After(Schema):
    after = fields.Integer(load_default=0, validate=validate.Range(0, 2**62))


class TagFilter(After):
    tag = fields.List(
        fields.String(),
        load_default=list,
        validate=validate.Length(max=MOST_TAGS),
        metadata={"description": "Only those with this tag, in any case. It can be repeated."},
    )


class PageNumber(Schema):
    page = fields.Integer(load_default=1, validate=validate.Range(1, 10**6))


def choice(choices: Collection[str], **options: Any) -> fields.String:
    """Returns a field whose value must be one of these strings."""
    return fields.String(validate=validate.OneOf(list(choices)), **options)


def flag(**options: Any) -> fields.Boolean:
    """Returns a boolean field that takes no strings, such as "yes"."""
    return fields.Boolean(truthy={True}, falsy={False}, **options)


def reference(**options: Any) -> fields.Integer:
    """Returns a field for the id of another object."""
    return fields.Integer(validate=validate.Range(1, 2**62), **options)


def instant() -> fields.DateTime:
    """Returns a read-only field for a time that may be null."""
    return fields.DateTime(dump_only=True, allow_none=True)


@cache
def list_of(shape: type[Schema]) -> type[Schema]:
    """Returns the schema of a page of these objects."""
    return Schema.from_dict(
        {"items": fields.List(fields.Nested(shape)), "next": fields.String(allow_none=True)},
        name=f"{shape.__name__.removesuffix('Schema')}List",
    )
