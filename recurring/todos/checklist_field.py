"""A checklist in JSON, for the API and for imports."""

from typing import Any

from marshmallow import ValidationError, fields

from recurring.todos.checklist import CHECKLIST_LIMIT, too_many_items


class Checklist(fields.List[Any]):
    """A list field that checks its length first, since validating a million items takes seconds."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if isinstance(value, list) and len(value) > CHECKLIST_LIMIT:
            raise ValidationError(too_many_items())
        return super()._deserialize(value, *args, **options)
