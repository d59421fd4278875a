"""A checklist in JSON, for the API and for imports."""

from typing import Any

from marshmallow import ValidationError, fields

from recurring.i18n import _
from recurring.todos.checklist import CHECKLIST_LIMIT, too_many_items
from recurring.todos.declaring.kinds import LimitedList


class Checklist(LimitedList):
    """A checklist's items."""

    def __init__(self, inner: Any, **options: Any) -> None:
        super().__init__(inner, most=CHECKLIST_LIMIT, too_many=too_many_items, **options)


class ItemValue(fields.Raw):
    """An item's value: a number, text or null."""

    def __init__(self, **options: Any) -> None:
        notes = {"type": ["number", "string"], "description": "For an item with ___ in its text."}
        super().__init__(allow_none=True, metadata=notes, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, int | float | str):
            raise ValidationError(_("A value must be a number or a string."))
        return value
